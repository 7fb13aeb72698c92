import { join } from 'node:path'
import { expect, test } from 'vitest'
import { jsonLines, makeFolder, makeMod, modstage, ROOT } from '../../support/cli.ts'

const bandMod = (body, stories = [{ name: 'band' }], matcher = "{ component: 'AbovePrompt' }") =>
  makeMod(
    `export const register = on => on('ui.render', ${matcher}, async ($, e) => {
  const { Box, Text } = $.ui.resolve(e)
${body}
})`,
    { 'stories/main.stories.json': stories },
  )
const inTerminal = (mod, ...flags) => modstage(['audit', mod, '--surface', 'terminal', ...flags], { cwd: mod })

test('a warning names its first width, element, line and fix, and fails only under --strict', async () => {
  const mod = bandMod('return <Box flexDirection="column"><Box width={60}><Text>wide</Text></Box></Box>', [
    { name: 'one' },
    { name: 'two' },
  ])
  const { code, stdout } = await inTerminal(mod)
  expect(code).toBe(0)
  expect(stdout.replace(/\d+ frames/, 'N frames').replaceAll('\\', '/')).toBe(
    `warning overflow Box sticks out of its site by 1 column
  in sample > one: terminal AbovePrompt at 59 columns and under
  at Box > Box[0], hooks/register.tsx:3:36
  Use a percentage, or keep its width within e.props.bodyColumns.
  $ modstage render . --step '{"resize":{"columns":64}}'

0 errors and 1 warning in N frames of 2 stories.
`,
  )
  const strict = await inTerminal(mod, '--strict', '--json', '--grep', 'two')
  expect(strict.code).toBe(1)
  expect(jsonLines(strict.stdout)).toMatchObject([{ story: 'two', columns: 59, settings: { columns: 64 } }])
})

test('one cause is one finding, on however many lines and surfaces', async () => {
  const mod = bandMod('return <Box><Text color="gren">a</Text>\n<Text color="gren">b</Text></Box>')
  expect(jsonLines((await modstage(['audit', mod, '--json'])).stdout)).toMatchObject([
    { rule: 'unknown-color', surfaces: ['terminal', 'desktop', 'vscode', 'mobile'], otherPlaces: [{ line: 4 }] },
  ])
})

test('a story, an expected fault and comments silence rules, and no more than they name', async () => {
  const mod = bandMod(
    `// modstage-ignore-mod private-glyph: the mod is for patched fonts
  if (await $.env.get('FAIL')) throw new Error('on purpose')
  return <Box flexDirection="column">
    {/* modstage-ignore unknown-color, low-contrast: a sample of bad colours */}
    <Box>
      <Text color="gren">a</Text>
    </Box>
    <Text color="blu">{'\\ue0a0'}</Text>
    <Box borderStyle="rounded" />
  </Box>`,
    [
      { name: 'quiet', ignore: ['unknown-border'] },
      { name: 'failing', world: { env: { FAIL: '1' } }, expect: { fault: 'on purpose' } },
    ],
  )
  const { stdout } = await inTerminal(mod, '--json')
  expect(jsonLines(stdout)).toMatchObject([{ rule: 'unknown-color', place: { line: 10 } }])
})

test.each([
  ['a story', () => bandMod('return <Text>a</Text>', [{ ignore: ['overflw'] }]), 'main.stories.json'],
  ['a comment', () => bandMod('return <Text>a</Text> // modstage-ignore overflw'), 'register.tsx:3'],
])('a misspelt rule in %s is an error', async (_, make, place) => {
  const { code, stderr } = await inTerminal(make())
  expect(code).toBe(1)
  expect(stderr).toContain('Did you mean "overflow"?')
  expect(stderr).toContain(place)
})

test('A10 a mod whose only site a surface never asks for, unless it names its surfaces', async () => {
  const stories = [{ surfaces: ['terminal', 'vscode'] }]
  const audit = async matcher =>
    jsonLines((await modstage(['audit', bandMod('return <Text>a</Text>', stories, matcher), '--json'])).stdout)
  expect(await audit("{ component: 'PromptHint' }")).toMatchObject([
    { rule: 'site-not-raised', surfaces: ['vscode'], place: { line: 1 } },
  ])
  expect(await audit("{ component: 'PromptHint', surface: 'terminal' }")).toEqual([])
})

test('an earlier snapshot is swept too, and --cwd shows the mod a real folder', async () => {
  const mod = bandMod(
    `const width = (await $.clock.now()) % 10000 === 0 ? (await $.fs.list('.')).length * 50 : 10
  return <Box flexDirection="column"><Box width={width}><Text>a</Text></Box></Box>`,
    [{ steps: [{ snapshot: 'before' }, { advance: 1 }, { resize: [150, 40] }] }],
  )
  const { stdout } = await inTerminal(mod, '--json', '--cwd', makeFolder({ 'only.txt': '' }))
  expect(jsonLines(stdout)).toMatchObject([{ rule: 'overflow', columns: 49, afterSteps: 1 }])
})

test('a hook that hangs in a narrow window is one error, and ends the sweep', async () => {
  const { code, stdout } = await inTerminal(
    bandMod('while (e.props.bodyColumns < 50);\nreturn <Text>a</Text>'),
    '--json',
  )
  expect([code, jsonLines(stdout)]).toMatchObject([1, [{ rule: 'hook-failed', columns: 40 }]])
})

test('a selection with no story is a misuse', async () => {
  const { code, stderr } = await inTerminal(bandMod('return <Text>a</Text>'), '--grep', 'nothing')
  expect([code, stderr]).toEqual([2, expect.stringContaining('No story is selected')])
})

test('the examples are clean', { timeout: 600_000 }, async () => {
  const { code, stdout } = await modstage(['audit', join(ROOT, 'examples'), '--strict', '--json'])
  expect([code, stdout]).toEqual([0, ''])
})
