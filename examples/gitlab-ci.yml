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
    - /opt/graphcost/scripts/setup --command-only
    - export PATH="/opt/graphcost/build:$PATH"
  script:
    # A merged-results pipeline or a merge train has merged the branch onto something newer than its
    # fork point: the first parent, or the target's tip if the merge left no merge commit.
    - |
      base=$CI_MERGE_REQUEST_DIFF_BASE_SHA
      if [ "${CI_MERGE_REQUEST_EVENT_TYPE:-detached}" != detached ]; then
        parents=$(git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p')
        base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$base}
        if [ "$(echo "$parents" | wc -l)" -gt 1 ]; then base=$(echo "$parents" | sed -n 1p); fi
      fi
    - git cat-file -e "$base" || git fetch --depth=1 origin "$base"
    # This run writes the report. The next prints it, and its exit status is the job's.
    - graphcost check --base "$base" --out graphcost.xml || true
    - graphcost check --base "$base"
  artifacts:
    when: always
    reports:
      junit: graphcost.xml
