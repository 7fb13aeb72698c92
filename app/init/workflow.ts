/** A GitHub Actions workflow that checks the mods at `path`, which is relative to the repository's root. */
export function workflow(path: string): string {
  // Through the environment, so that no folder name is read by the shell. A name cannot open an expression either.
  const folder = JSON.stringify(path).replaceAll('${{', () => "${{ '${{' }}")
  return `# Written by modstage init, format 1. It is yours to edit.
name: modstage

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

env:
  MOD: ${folder}

jobs:
  snapshots:
    # This image has Chrome, which modstage finds by itself.
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # modstage comes from your package.json. With --no, npx fetches nothing else of that name.
      - run: npm install
      - run: npx --no -- modstage validate "$MOD"
      - run: npx --no -- modstage snap "$MOD"
      # Once the mod has tests:
      # - run: npx --no -- modstage test "$MOD"
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: modstage-report
          path: \${{ env.MOD }}/.modstage/
          include-hidden-files: true
`
}
