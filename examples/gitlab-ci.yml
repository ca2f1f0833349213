# A job for .gitlab-ci.yml. Set GRAPHCOST_REPOSITORY to the address that you clone graphcost from.
graphcost:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GRAPHCOST_REF: main # pin a tag, so that the coefficients change only when you choose
  before_script:
    - apt-get update -qq && apt-get install -qq ca-certificates git git-lfs
    - git clone --depth=1 --branch "$GRAPHCOST_REF" "$GRAPHCOST_REPOSITORY" /opt/graphcost
    - /opt/graphcost/scripts/setup --no-runners
    - export PATH="/opt/graphcost/build:$PATH"
  script:
    - git fetch --depth=1 origin "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    # This run writes the report. The next prints it, and its exit status is the job's.
    - graphcost check --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --out graphcost.xml || true
    - graphcost check --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  artifacts:
    when: always
    reports:
      junit: graphcost.xml
