name: modstage
description: Validate, test, audit and snapshot-test Claude Code mods, and link a page of their stories
branding:
  icon: monitor
  color: orange

inputs:
  path:
    description: A mod, a folder of mods or a marketplace, from the repository's root
    default: .
  args:
    description: More flags for `modstage check`, such as --strict
    default: ''
  name:
    description: How the names of the uploaded pages begin. Give each use in one workflow its own
    default: modstage

runs:
  using: composite
  steps:
    - id: source
      name: Name this copy of modstage
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find . \( -name .git -o -name node_modules \) -prune -o -type f -print | LC_ALL=C sort | tr '\n' '\0' | xargs -0 cat | git hash-object --stdin)
        echo "key=modstage-$RUNNER_OS-$RUNNER_ARCH-$hash" >>"$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/modstage
        key: ${{ steps.source.outputs.key }}

    # Outside the workspace, so that nothing is added to a mod. A clone has the lock file, and a tarball is built already.
    - name: Install modstage
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rm -rf "$RUNNER_TEMP/modstage"
        cp -R "$GITHUB_ACTION_PATH/." "$RUNNER_TEMP/modstage"
        cd "$RUNNER_TEMP/modstage"
        rm -rf .git tests
        if [ -f package-lock.json ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          npm run build
        fi
        npm pkg delete devDependencies scripts
        npm install --ignore-scripts --no-audit --no-fund

    # Now, and not at the job's end, where a failed check would skip it.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/modstage
        key: ${{ steps.source.outputs.key }}

    - id: check
      name: Check the mods
      shell: bash
      env:
        MODS: ${{ inputs.path }}
        ARGS: ${{ inputs.args }}
      run: |
        read -ra flags <<<"$ARGS"
        node "$RUNNER_TEMP/modstage/bin/modstage.js" check ${flags[@]+"${flags[@]}"} -- "$MODS"

    - id: pages
      name: Export the stories
      if: ${{ !cancelled() && steps.check.outcome != 'skipped' }}
      shell: bash
      env:
        MODS: ${{ inputs.path }}
        NAME: ${{ inputs.name }}
      run: |
        if [ -f "$MODS/.modstage/snap/report.html" ]; then
          cp -- "$MODS/.modstage/snap/report.html" "$RUNNER_TEMP/$NAME-report.html"
          echo "report=$RUNNER_TEMP/$NAME-report.html" >>"$GITHUB_OUTPUT"
        fi
        # The check alone decides the job: a mod that cannot be exported has failed there.
        node "$RUNNER_TEMP/modstage/bin/modstage.js" export --out "$RUNNER_TEMP/$NAME-stories.html" -- "$MODS" || true
        if [ -f "$RUNNER_TEMP/$NAME-stories.html" ]; then
          echo "stories=$RUNNER_TEMP/$NAME-stories.html" >>"$GITHUB_OUTPUT"
        fi

    - id: stories
      if: ${{ !cancelled() && steps.pages.outputs.stories != '' }}
      uses: actions/upload-artifact@v7
      with:
        path: ${{ steps.pages.outputs.stories }}
        archive: false

    - id: report
      if: ${{ !cancelled() && steps.pages.outputs.report != '' }}
      uses: actions/upload-artifact@v7
      with:
        path: ${{ steps.pages.outputs.report }}
        archive: false

    - name: Link the pages
      if: ${{ !cancelled() }}
      shell: bash
      env:
        STORIES: ${{ steps.stories.outputs.artifact-url }}
        REPORT: ${{ steps.report.outputs.artifact-url }}
      run: |
        if [ -n "$REPORT" ]; then echo "- [What changed]($REPORT)" >>"$GITHUB_STEP_SUMMARY"; fi
        if [ -n "$STORIES" ]; then echo "- [Every story, on every surface]($STORIES)" >>"$GITHUB_STEP_SUMMARY"; fi
