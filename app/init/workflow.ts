import type { Source } from './source.ts'

/** A hidden folder, so that the mods and tests in modstage's own source are not taken for the user's. */
const FETCHED = '.modstage/action'
const UNPACK = `mkdir -p ${FETCHED} && tar -xzf "$TARBALL" -C ${FETCHED} --strip-components=1`

/** A name cannot open an expression. */
const quoted = (text: string): string => JSON.stringify(text).replaceAll('${{', () => "${{ '${{' }}")

/** Values go through the environment, so that none is read by the shell. */
const fetching = (env: Record<string, string>, ...commands: string[]): string[] => [
  '- name: Get modstage',
  '  env:',
  ...Object.entries(env).map(([name, value]) => `    ${name}: ${value}`),
  '  run: |',
  ...commands.map(command => `    ${command}`),
  `- uses: ./${FETCHED}`,
]

/** The steps that end in modstage's Action. */
function stepsOf(source: Source): string[] {
  switch (source.kind) {
    case 'github':
      return source.ref
        ? [`- uses: ${source.repository}@${source.ref}`]
        : stepsOf({ kind: 'git', url: `https://github.com/${source.repository}.git` })
    case 'git':
      return fetching(
        { REPOSITORY: quoted(source.url), REF: quoted(source.ref ?? 'HEAD') },
        `git clone --quiet --no-checkout "$REPOSITORY" ${FETCHED}`,
        `git -C ${FETCHED} checkout --quiet "$REF" --`,
      )
    case 'download':
      return fetching(
        { URL: quoted(source.url), TARBALL: '${{ runner.temp }}/modstage.tgz' },
        'curl --fail --silent --show-error --location --output "$TARBALL" "$URL"',
        UNPACK,
      )
    case 'tarball':
      return fetching({ TARBALL: quoted(`./${source.path}`) }, UNPACK)
    case 'folder':
      return [`- uses: ${JSON.stringify(`./${source.path}`)}`]
  }
}

/** A GitHub Actions workflow that checks the mods at `path`, which is relative to the repository's root. */
export function workflow(path: string, source: Source): string {
  const steps = [
    '- uses: actions/checkout@v7',
    ...(source.kind === 'folder' ? ['  with:', '    submodules: true'] : []),
    '- uses: actions/setup-node@v7',
    '  with:',
    '    node-version: 24',
    '    package-manager-cache: false',
    ...stepsOf(source),
    '  with:',
    `    path: ${quoted(path)}`,
  ]
  return `# Written by modstage init, format 2. It is yours to edit.
name: modstage

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

jobs:
  check:
    # This image has Chrome, which modstage finds by itself.
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
${steps.map(line => `      ${line}`).join('\n')}
`
}
