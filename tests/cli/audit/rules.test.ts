import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { RULE_NAMES } from '../../../app/audit/finding.ts'
import { jsonLines, makeMod, modstage, ROOT } from '../../support/cli.ts'
import { cases } from './cases.ts'

const twins = cases.flatMap(each =>
  ['bad', 'good'].map(twin => ({ ...each, title: `${twin}: ${each.name}`, tree: each[twin] })),
)

// Each tree is on a line of its own, so that a finding's line tells which tree it is about.
const SOURCE = `let shown, said = '', offset = 0
export function register(on) {
  on('session.start', async ($, e, next) => (await $.command.register({ name: 'show', description: 'Show' }), next(e)))
  on('prompt.submit', ($, e, next) => ((said = e.text), next(e)))
  on('ui.scroll', ($, e, next) => (e.pointer ? ((offset += e.by), $.ui.invalidate('ui.render'), {}) : next(e)))
  on('command.run', { command: 'show' }, async ($, e) => {
    shown = e.args
    if (shown.startsWith('Pane')) await $.ui.open({ id: 'case' })
    $.ui.invalidate('ui.render')
    return {}
  })
  on('ui.render', { component: ['Pane', 'AbovePrompt', 'SessionMode'] }, async ($, e, next) => {
    const { Box, Button, Client, Image, Link, Svg, Text } = $.ui.resolve(e)
${twins.map(({ site = 'Pane', tree }, index) => `    if (shown === '${site} ${index}' && e.component === '${site}') return ${tree}`).join('\n')}
    return next(e)
  })
}`
const lineOf = index => SOURCE.split('\n').findIndex(line => line.includes(` ${index}' &&`)) + 1

const FILES = {
  'hooks/client.tsx': `export default (props, { elements: { Box } }) =>
    <Box>{{ type: 'Svg', props: { source: '<svg viewBox="0 0 4 1"/>', alt: 'bar', ...props } }}</Box>`,
  'neighbour/.claude-plugin/plugin.json': { name: 'neighbour', version: '1.0.0', description: 'Shares the band' },
  'neighbour/hooks/hooks.json': { modules: ['./register.tsx'] },
  'neighbour/hooks/register.tsx': `export const register = on => on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
    const { Box, Button, Text } = $.ui.resolve(e)
    return <Box><Text color="nocolour">theirs</Text><Button label="Next" hotkey="n" onPress={() => {}} /></Box>
  })`,
  'stories/cases.stories.json': twins.map(
    ({ title, site = 'Pane', surface = 'terminal', story, before = [] }, index) => ({
      name: title,
      surfaces: [surface],
      ...story,
      steps: [...before, { command: `show ${site} ${index}` }],
    }),
  ),
}

// Each story shows its own case. Exploring has its own tests.
let run
let findings
beforeAll(async () => {
  run = await modstage(['audit', makeMod(SOURCE, FILES), '--json', '--no-explore'])
  findings = jsonLines(run.stdout)
}, 600_000)

test('an error makes the exit code 1', () => {
  expect(run).toMatchObject({ code: 1, stderr: '' })
})

describe.each(cases)('$rule: $name', ({ rule, name, surface = 'terminal', columns, says = '' }) => {
  const about = twin => findings.filter(({ story }) => story === `${twin}: ${name}`)

  test('is found once, at its line, with a fix', () => {
    const severity = ['refused', 'hook-failed', 'redraw-loop'].includes(rule) ? 'error' : 'warning'
    expect(about('bad')).toMatchObject([{ rule, severity, surface, columns: columns ?? expect.any(Number) }])
    const [{ place, message, fix, isModelled }] = about('bad')
    const ownLine = lineOf(twins.findIndex(({ title }) => title === `bad: ${name}`))
    expect(place.line).toBe(rule === 'unreachable-rows' ? 5 : ownLine)
    expect(fix).toMatch(/[.?]$/)
    expect(`${message} ${fix}`).toContain(says)
    expect(message.includes('is modelled')).toBe(isModelled)
  })

  test('is not found in its mended twin', () => {
    expect(about('good')).toEqual([])
  })
})

test('each rule has a docs entry with a bad and a good tree', () => {
  const sections = readFileSync(join(ROOT, 'docs', 'audit.md'), 'utf8').split(/^### /m)
  for (const rule of RULE_NAMES) {
    expect(sections.find(text => text.startsWith(`\`${rule}\``))).toMatch(/\/\/ Bad[^]+\/\/ Good/)
  }
})
