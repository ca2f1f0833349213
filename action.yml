name: graphcost
description: Fail a pull request whose models have outgrown their budget, and name the layers.
branding:
  icon: bar-chart-2
  color: blue

inputs:
  config:
    description: The budget file. Without it, graphcost.yaml.
    default: ""
  base:
    description: >-
      The commit to compare with, which is fetched if need be. Without it, the commit that the pull
      request was merged onto, the base of the merge queue, or what the branch was before the push.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  program:
    description: A graphcost to use. Without it, one is built, which needs an Ubuntu or Debian runner.
    default: ""

outputs:
  report:
    description: The path of the report in Markdown, which is also the job's summary.
    value: ${{ steps.check.outputs.report }}

runs:
  using: composite
  steps:
    - name: Build graphcost
      if: inputs.program == ''
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/setup" --command-only

    - name: Check the budgets
      id: check
      shell: bash
      env:
        CONFIG: ${{ inputs.config }}
        BASE: ${{ inputs.base }}
        PROGRAM: ${{ inputs.program }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
        # The event's base can be older or newer than the one that the checkout holds.
        if [ -n "$PULL_HEAD" ] && [ "$BASE" = "$PULL_BASE" ]; then
          # The commit's own text names its parents, even in a shallow clone.
          mapfile -t parents < <(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p')
          if [ "$(git rev-parse HEAD)" = "$PULL_HEAD" ]; then
            depth=()
            if shallow; then depth=(--unshallow); fi
            git fetch --quiet --no-tags "${depth[@]}" origin "$PULL_BASE" "$PULL_HEAD"
            BASE=$(git merge-base "$PULL_BASE" HEAD)
          elif [ "${parents[1]-}" = "$PULL_HEAD" ]; then
            BASE=${parents[0]}
          fi
        fi
        arguments=(check --format markdown)
        if [ -n "$CONFIG" ]; then arguments+=(--config "$CONFIG"); fi
        # The first push of a branch comes after a commit of zeros.
        if [ -n "${BASE//0/}" ]; then
          if ! git rev-parse --verify --quiet --end-of-options "$BASE^{commit}" >/dev/null; then
            depth=()
            if shallow; then depth=(--depth=1); fi
            git fetch --quiet --no-tags "${depth[@]}" --end-of-options origin "${BASE#origin/}"
            BASE=$(git rev-parse FETCH_HEAD)
          fi
          arguments+=(--base "$BASE")
        fi
        report=$(mktemp "$RUNNER_TEMP/graphcost-XXXXXX.md")
        status=0
        "${PROGRAM:-$GITHUB_ACTION_PATH/build/graphcost}" "${arguments[@]}" >"$report" || status=$?
        if [ ! -s "$report" ]; then
          echo "graphcost could not check the models. The job's log says why." >"$report"
        fi
        tee -a "$GITHUB_STEP_SUMMARY" <"$report"
        echo "report=$report" >>"$GITHUB_OUTPUT"
        exit "$status"
