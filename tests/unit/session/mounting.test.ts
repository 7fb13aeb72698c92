import { expect, test } from 'vitest'
import { COMPONENTS } from '../../../engine/protocol/component.ts'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { capturedSites } from '../../../engine/session/captured-sites.ts'
import { raises, SITES } from '../../../engine/catalog/sites.ts'
import { makeMod } from '../../support/cli.ts'
import { draws, openSource, screenRows, siteText } from '../../support/session.ts'

test.each(SURFACES)('%s asks for every site that it raises, and says so of the rest', async surface => {
  const hooks = COMPONENTS.map(
    component =>
      `on('ui.render', { component: '${component}' }, ($, e, next) => ($.ui.log(e.component, { to: 'debug' }), next(e)))`,
  ).join('\n')
  const lines = []
  const session = await openSource({ hooks }, {}, { surface, onLog: entry => lines.push(entry.text) })
  for (const component of COMPONENTS) {
    const { frame, faults } = await session.step({ mount: component })
    expect(faults, component).toEqual([])
    const isAsked = lines.some(line => line?.endsWith(`: ${component}`))
    expect(isAsked, component).toBe(raises(surface, component))
    if (!isAsked) expect(frame.remarks.join()).toContain(`${surface} does not ask for ${component}:`)
  }
  expect(session.frame().sites.every(({ component, region }) => region === SITES[component].region)).toBe(true)
})

test('the stand-in is drawn from the props as the hooks left them', async () => {
  const hooks = `on('ui.render', { component: 'Spinner' }, ($, e, next) => next({ ...e, props: { ...e.props, word: e.props.word + '!' } }))`
  const { frame } = await (await openSource({ hooks })).step({ mount: 'Spinner', props: { word: 'Brewing' } })
  expect(siteText(frame, 'Spinner')).toContain('Brewing!')
})

test('a mod can wrap what the engine draws in a real turn, and only its rows are captured', async () => {
  const hooks = draws('UserMessage', '<Box flexDirection="column"><Text>above</Text>{await next(e)}</Box>')
  const { frame } = await (await openSource({ hooks })).step({ prompt: 'hello there' })
  expect(siteText(frame, 'UserMessage')).toMatch(/^above\n.*hello there/)
  expect(capturedSites(frame, {}).map(({ component }) => component)).toEqual(['UserMessage'])
  expect(screenRows(frame)).toContain('above')
})

const neighbour = jsx =>
  makeMod(`export function register(on) { ${draws('AbovePrompt', jsx)} }`, {
    '.claude-plugin/plugin.json': { name: 'other' },
  })

test('a refused row of the band costs only itself', async () => {
  const story = { with: [neighbour('<Text>theirs</Text>')] }
  const { opening } = await openSource({ hooks: draws('AbovePrompt', '<Box maxWidth={3} />') }, story)
  expect(siteText(opening.frame, 'AbovePrompt')).toBe('theirs')
  expect(opening.faults).toMatchObject([{ kind: 'refused', plugin: 'sample' }])
  expect(screenRows(opening.frame).join('\n')).toMatch(/∷ sample: .*maxWidth/s)
})

test('an AbovePromptList hook reorders the rows', async () => {
  const reverse = `on('ui.render', { component: 'AbovePromptList' }, ($, e, next) =>
    next({ ...e, props: { ...e.props, rows: [...e.props.rows].reverse() } }))`
  const story = { with: [neighbour('<Text>theirs</Text>')] }
  const { opening } = await openSource({ hooks: draws('AbovePrompt', '<Text>ours</Text>') + '\n' + reverse }, story)
  expect(siteText(opening.frame, 'AbovePrompt')).toBe('theirs\nours')
})

test('a placed row keeps its place in the conversation', async () => {
  const top = "async function go($) { await $.ui.place({ id: 'build' }) }"
  const session = await openSource({ top, hooks: draws('Placed', '<Text>row {e.props.id}</Text>') })
  await session.step({ prompt: 'before' })
  await session.step({ command: 'go' })
  const { frame } = await session.step({ prompt: 'after' })
  expect(screenRows(frame).join('\n')).toMatch(/before.*row build.*after/s)
})

test('an underlay shows only where the interface is bare', async () => {
  const { opening } = await openSource({
    hooks: draws('Underlay', "<Text>{'.'.repeat(e.props.columns * e.props.rows)}</Text>"),
  })
  const rows = screenRows(opening.frame)
  expect(rows[20]).toBe('.'.repeat(160))
  expect(rows[1]).toMatch(/ modstage \.+$/)
})

test('cells beside the prompt take columns from it, and float over its rules', async () => {
  const cell = `<Box width={4}><Text>cell</Text>
    <Box position="absolute" top={-3} left={-10}><Text>{'one\\ntwo\\nsix'}</Text></Box>
    <Box position="absolute" anchor="above" left={-20}><Text>up</Text></Box>
  </Box>`
  const { opening } = await openSource({ hooks: draws('BesidePrompt', cell) }, { columns: 81, rows: 20 })
  const rows = screenRows(opening.frame)
  expect(rows[14]).toBe(`${' '.repeat(57)}up`)
  expect(rows[16]).toBe(`${'─'.repeat(67)}one${'─'.repeat(6)}`)
  expect(rows[19].indexOf('cell')).toBe(77)
})

test.each([
  ['<Box><Text>effort </Text><Text>{"low   "}</Text><Text> </Text></Box>', 'effort low', 64],
  ['<Text>{"pad   "}</Text>', 'pad', 72],
  ['<Box width={20}><Text>wide</Text></Box>', 'wide', 58],
  ['<Box paddingRight={3}><Text>pad</Text></Box>', 'pad', 72],
  ['<Box marginRight={3}><Text>gap</Text></Box>', 'gap', 72],
  ['<Box flexGrow={1}><Text>grow</Text></Box>', 'grow', 74],
])('the mode keeps what is blank at its right: %s', async (tree, text, column) => {
  const { opening } = await openSource({ hooks: draws('SessionMode', tree) }, { columns: 80 })
  expect(screenRows(opening.frame).at(-1).slice(column)).toBe(text)
})

test('the footer stacks a status line above the hint, with the mode at its right', async () => {
  const hooks = ['StatusLine', 'PromptHint', 'SessionMode']
    .map(site => draws(site, '<Text>{e.component}</Text>'))
    .join('\n')
  const { opening } = await openSource({ hooks }, { columns: 40 })
  expect(screenRows(opening.frame).slice(-2)).toEqual([
    `  StatusLine${' '.repeat(15)}SessionMode`,
    '  mode: automatic · PromptHint',
  ])
})
