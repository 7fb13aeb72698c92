import { describe } from 'vitest'
import { ALLOW, BLOCK, inlineCases } from '../support/inline.ts'

describe('a hook that fails', () => {
  const source = `export const register = on => {
  on('tool.call', { tool: 'Bash' }, async ($, e, next) => {
    if (e.command === 'loop') for (;;);
    if (e.command === 'silent') return
    while (e.command === 'poll') await $.clock.sleep(100)
    if (e.command === 'late') await next(e)
    return e.command === 'fine' ? next(e) : e.missing.field
  })
  on('tool.call', { tool: 'Read' }, ($, e) => e.missing.field).catch(($, e, next) => next(e))
  on('tool.call', { tool: 'Write' }, ($, e) => e.missing.field).catch(() => ({ deny: 'The guard failed' }))
}`
  inlineCases(source, [
    ['a throw', `input: { command: 'ls' }, ${ALLOW}`, 'error', /threw TypeError/],
    ['a throw after next', `input: { command: 'late' }, ${ALLOW}`, 'error', /threw TypeError/],
    ['no result', `input: { command: 'silent' }, ${ALLOW}`, 'error', /no result/],
    [
      'a throw in the conversation before',
      `input: { command: 'fine', transcript: [{ tool: 'Bash', input: { command: 'ls' } }] }, ${ALLOW}`,
      'error',
      /threw/,
    ],
    ['a catch that lets it through', `input: { file: 'a' }, ${ALLOW}`, 'error', /\.catch let the event through/],
    ['a catch that blocks', `input: { file: 'a', content: 'b' }, ${BLOCK}, pattern: /guard failed/`, 'pass'],
    ['an endless loop', `input: { command: 'loop' }, ${ALLOW}`, 'error', /tool\.call/],
    ['a poll that never ends', `input: { command: 'poll' }, ${ALLOW}`, 'error', /tool\.call.*past its budget/],
    ['the test after it', `input: { command: 'fine' }, ${ALLOW}`, 'pass'],
  ])
})

describe('drawings', () => {
  const source = `let stopped
export const register = on => {
  on('session.start', async ($, e, next) => {
    for (const name of ['ide', 'bad', 'crash']) await $.command.register({ name: 'my-' + name, description: name })
    return next(e)
  })
  on('command.run', async ($, e) => (await $.ui.open({ id: e.command }), {}))
  on('tool.call', async ($, e) => ((stopped = e.command), await $.ui.invalidate('ui.render'), { deny: 'no' }))
  on('ui.render', { component: 'AbovePrompt' }, ($, e, next) => {
    const { Text } = $.ui.resolve(e)
    return stopped ? <Text>Stopped <Text bold>{stopped}</Text></Text> : next(e)
  })
  on('ui.render', { component: 'Pane' }, async ($, e) => {
    const { Box, Text } = $.ui.resolve(e)
    if (e.requestId === 'my-crash') throw new Error('boom')
    if (e.requestId === 'my-bad' && e.surface === 'mobile') return <Text>{'\\x1b[31m'}</Text>
    const names = (await $.fs.list('.')).map(({ name }) => <Text>{name}</Text>)
    return <Box flexDirection="column"><Text>on {e.surface}</Text>{names}<Box width={6}><Text wrap="truncate">abcdefghij</Text></Box></Box>
  })
}`
  const story = (command, more = '') => `story: { steps: [{ command: 'my-${command}' }${more}] }`
  inlineCases(source, [
    ['a pane', `${story('ide')}, expect: 'draws', pattern: /README/`, 'pass'],
    [
      'other words',
      `${story('ide')}, expect: 'draws', pattern: /CHANGELOG/`,
      'fail',
      /On terminal the mod drew "on terminal.*does not match/,
    ],
    ...['terminal', 'desktop', 'vscode', 'mobile'].map(surface => [
      `on ${surface}`,
      `${story('ide', ', { wheel: 1 }')}, surface: '${surface}', expect: 'draws', pattern: 'on ${surface}'`,
      'pass',
    ]),
    ['words that the terminal cuts off', `${story('ide')}, expect: 'draws', pattern: /abcdefghij/`, 'fail', /abcde…/],
    ['nothing', "expect: 'draws'", 'fail', /drew nothing on terminal/],
    ['after a call', "input: { command: 'rm x' }, expect: 'draws', pattern: /Stopped rm x/", 'pass'],
    ['a refusal', `${story('bad')}, expect: 'refused', pattern: /control/`, 'pass'],
    ['a refusal on one surface fails draws', `${story('bad')}, expect: 'draws'`, 'fail', /on mobile: .*refused/],
    [
      'a surface that does not refuse',
      `${story('bad')}, surface: 'desktop', expect: 'refused'`,
      'fail',
      /nothing was refused on desktop/,
    ],
    [
      'another refusal',
      `${story('bad')}, surface: 'mobile', expect: 'refused', pattern: /too deep/`,
      'fail',
      /does not match/,
    ],
    ['a throw is no refusal', `${story('crash')}, expect: 'refused'`, 'error', /boom/],
    ['a step that cannot be played', `${story('idee')}, expect: 'draws'`, 'error', /my-ide/],
  ])
})

describe('a tree that is accepted and shows nothing', () => {
  const source = `export const register = on => {
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Box, Text, Svg, Input, Client } = $.ui.resolve(e)
    if (e.requestId === 'hidden') return <Box><Box display="none"><Text>words</Text></Box></Box>
    if (e.requestId === 'svg') return <Svg alt="" source='<svg viewBox="0 0 1 1"/>' />
    if (e.requestId === 'field') return <Input key="name" placeholder="Name" onSubmit={() => {}} />
    return <Client key="art" module="./art.tsx" width={20} height={3} />
  })
  on('ui.render', { component: 'Spinner' }, ($, e, next) => next({ ...e, props: { ...e.props, word: 'Pondering' } }))
}`
  const art = `export default (_, { elements: { Box, Text } }) => <Box>{Array.from({ length: 2001 }, () => <Text>x</Text>)}</Box>`
  const pane = (id, surface, more = '') =>
    `story: { ${more} steps: [{ mount: 'Pane', requestId: '${id}' }] }, surface: '${surface}', expect: 'draws'`
  const site = name => `story: { site: '${name}', steps: [{ mount: '${name}' }] }, expect: 'draws'`
  inlineCases(
    source,
    [
      ['a hidden Box', pane('hidden', 'terminal'), 'fail', /drew nothing/],
      ['an Svg with no alt on desktop', pane('svg', 'desktop'), 'fail', /drew nothing/],
      ['that Svg on vscode', pane('svg', 'vscode'), 'pass'],
      ['an Input on a phone with none', pane('field', 'mobile', 'device: { noFields: true },'), 'fail', /drew nothing/],
      ['a Client that desktop drops', pane('client', 'desktop'), 'fail', /drew nothing/],
      ['that Client in the terminal', pane('client', 'terminal'), 'pass'],
      ['a site that the mod leaves alone', site('UserMessage'), 'fail', /drew nothing/],
      ['a site whose props it changes', `${site('Spinner')}, pattern: /Pondering/`, 'pass'],
    ],
    { 'hooks/art.tsx': art },
  )
})
