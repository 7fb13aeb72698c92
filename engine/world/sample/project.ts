import { HOME } from '../setting.ts'

/** The small project that a mod sees when its story names no files. */

export const SAMPLE_PATH = `${HOME}/forecast`
export const SAMPLE_REMOTE = 'https://example.com/dev/forecast.git'
export const SAMPLE_BRANCH = 'add-fahrenheit'
export const SAMPLE_AUTHOR = { name: 'dev', email: 'dev@example.com' }

/** Newest first. The first is on the working branch alone, and has not been pushed. */
export const SAMPLE_COMMITS = [
  { subject: 'Round temperatures to whole degrees', hoursAgo: 2 },
  { subject: 'Show the chance of rain', hoursAgo: 26 },
  { subject: 'Test the daily summary', hoursAgo: 51 },
  { subject: 'Print a three-day forecast', hoursAgo: 120 },
]

export const SAMPLE_FILES: Record<string, string> = {
  '.git/HEAD': `ref: refs/heads/${SAMPLE_BRANCH}\n`,
  '.gitignore': 'node_modules\n',
  'CLAUDE.md': '# Notes for Claude\n\n- Temperatures are stored in Celsius.\n- Run `npm test` before you finish.\n',
  'README.md': `# Forecast

Prints the weather for the next three days.

## Use

\`\`\`sh
node src/cli.js Lisbon
\`\`\`

## To do

- [x] Show the chance of rain
- [ ] Add Fahrenheit
- [ ] Cache the last answer
`,
  'docs/units.md': '# Units\n\nThe service sends Celsius. Convert only when printing.\n',
  'package.json': `{
  "name": "forecast",
  "version": "0.4.0",
  "type": "module",
  "scripts": {
    "test": "node --test",
    "lint": "eslint src"
  }
}
`,
  'src/cli.js': `import { fetchDays } from './service.js'
import { summarise } from './summary.js'

const city = process.argv[2] ?? 'Lisbon'
for (const day of await fetchDays(city)) console.log(summarise(day))
`,
  'src/service.js': `const BASE = 'https://weather.example.com/v1'

// TODO: give up after five seconds
export async function fetchDays(city, count = 3) {
  const response = await fetch(\`\${BASE}/days?city=\${city}&count=\${count}\`)
  return response.json()
}
`,
  'src/summary.js': `/** One line for one day, such as "Mon  9 to 17°C, 20% rain". */
export function summarise(day) {
  const low = Math.round(day.low)
  const high = Math.round(day.high)
  return \`\${day.name}  \${low} to \${high}°C, \${day.rain}% rain\`
}
`,
  'test/summary.test.js': `import assert from 'node:assert/strict'
import test from 'node:test'
import { summarise } from '../src/summary.js'

test('rounds to whole degrees', () => {
  const day = { name: 'Mon', low: 8.6, high: 17.2, rain: 20 }
  assert.equal(summarise(day), 'Mon  9 to 17°C, 20% rain')
})
`,
}
