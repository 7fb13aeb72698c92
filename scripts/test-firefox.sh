#!/usr/bin/env bash
# Runs the previewer's browser tests in a stock Firefox, after a build. Arguments go to `playwright test`.
#
# The project's Playwright asks for a WebDriver BiDi command that Firefox ESR 140 lacks, so an older one drives a copy
# of the package. That one evaluates in the page with eval, which the copy's content security policy has to allow.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir -p package tests/e2e
cp -r "$root"/{bin,dist,assets,package.json} package
ln -s "$root/node_modules" package/node_modules
sed -i "s/default-src 'self'; img-src 'self'/script-src 'self' 'unsafe-eval'; &/" package/dist/node/preview-*.js
ln -s package/bin "$root/examples" .
ln -s "$root/tests/fixtures" tests
cp -r "$root/tests/support" tests
cp -r "$root/tests/e2e/previewer" tests/e2e

echo '{ "type": "module" }' >package.json
npm install --silent --ignore-scripts @playwright/test@1.54 pngjs axe-core
cat >playwright.config.js <<CONFIG
export default {
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    browserName: '_bidiFirefox',
    channel: 'moz-firefox',
    launchOptions: { executablePath: '${FIREFOX:-$(command -v firefox-esr)}' },
    viewport: { width: 1280, height: 800 },
  },
}
CONFIG
npx playwright test "$@"
