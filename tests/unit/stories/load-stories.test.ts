import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { startHost } from '../../../engine/host/start-host.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import { loadDefaultStory, loadStories } from '../../../engine/stories/load-stories.ts'
import { measureTerminal as measure } from '../../../renderers/terminal/screen/draw-screen.ts'
import { makeFolder, makeMod, modstage } from '../../support/cli.ts'

const host = startHost()
afterAll(() => host.close())

async function storiesOf(folder) {
  const source = { host, mod: await loadMod(folder), measure }
  const stories = await loadStories(source)
  expect(await loadDefaultStory(source)).toEqual(stories[0])
  return stories
}
const namesOf = stories => stories.map(({ name }) => name)

/** A mod with these commands, as `[name, argumentHint, body]`, and sites, as `[matcher, text]`. No text draws nothing. */
const source = ({ commands = [], sites = [], rest = '' }) => `
  let seen = ''
  export const register = (on, options) => {
    on('session.start', async ($, e, next) => {
      ${commands.map(([name, hint]) => `await $.command.register({ name: '${name}', description: 'd', argumentHint: '${hint}' })`).join('\n')}
      return next(e)
    })
    ${commands.map(([name, , body]) => `on('command.run', { command: '${name}' }, async ($, e) => { ${body}; $.ui.invalidate('ui.render'); return {} })`).join('\n')}
    ${sites.map(([matcher, text]) => `on('ui.render', ${JSON.stringify(matcher)}, async ($, e, next) => { const { Text } = $.ui.resolve(e); const text = ${text}; return text ? <Text>{text}</Text> : next(e) })`).join('\n')}
    ${rest}
  }`
const BAND = { component: 'AbovePrompt' }
const OPEN = "await $.ui.open({ id: 'p' })"

describe('written stories', () => {
  test('come from the hooks module, then from files, and a module may import', async () => {
    const stories = await storiesOf(
      makeMod(`${source({})}\nexport const stories = [{ name: 'beside' }]`, {
        'stories/b.stories.ts': "import { wide } from './sizes.ts'\nexport default { columns: wide }",
        'stories/sizes.ts': 'export const wide: number = 200',
        'stories/a.stories.json': [{ name: 'first' }],
      }),
    )
    expect(stories).toMatchObject([{ name: 'beside' }, { name: 'first' }, { name: 'b', columns: 200 }])
  })

  test('a mistake in a module has its line', async () => {
    const text = "const open = { comand: 'x' }\nexport default [\n  { steps: [open] },\n] satisfies unknown[]"
    await expect(storiesOf(makeMod(source({}), { 'a.stories.ts': `\n${text}` }))).rejects.toMatchObject({
      place: { file: expect.stringContaining('a.stories.ts'), line: 2, column: 16 },
      fix: 'Did you mean "command"?',
    })
  })

  test('may not share a name', async () => {
    await expect(storiesOf(makeMod(source({}), { 'a.stories.json': [{ name: 'x' }, { name: 'x' }] }))).rejects.toThrow(
      'Two stories are named "x"',
    )
  })
})

describe('found stories', () => {
  test('are one for each command and site that shows something new, the open pane first', async () => {
    const stories = await storiesOf(
      makeMod(
        source({
          commands: [
            ['idle', '', ''],
            ['show', '', OPEN],
          ],
          sites: [
            [BAND, '`turns so far: ${await $.session.turns()}`'],
            [{ component: 'Pane' }, "'hi'"],
            [{ component: 'Spinner' }, "'busy'"],
          ],
          rest: "on('turn.complete', ($, e, next) => { $.ui.invalidate('ui.render'); return next(e) })",
        }),
      ),
    )
    expect(namesOf(stories)).toEqual(['/show', 'after a conversation', 'Spinner', 'on start'])
    expect(stories[0]).toEqual({ name: '/show', origin: 'found', transcript: 'sample', steps: [{ command: 'show' }] })
  })

  test('give a command the arguments that it hints at, and try options', async () => {
    const manifest = {
      name: 'sample',
      userConfig: { count: { type: 'boolean', title: 'Count', description: 'Count', default: false } },
    }
    const rest =
      "on('ui.render', { component: 'SessionMode' }, ($, e, next) => next(options.count ? { ...e, props: { modes: ['1 note'] } } : e))"
    const mod = source({ commands: [['note', '<text>', 'seen = e.args']], sites: [[BAND, 'seen']], rest })
    const stories = await storiesOf(makeMod(mod, { '.claude-plugin/plugin.json': manifest }))
    expect(stories).toMatchObject([
      { name: expect.stringMatching(/^\/note \w+/) },
      { options: { count: true }, site: 'SessionMode' },
    ])
  })

  test('run a built-in command that the mod hooks, though it cannot register that name', async () => {
    const rest = `on('command.run', { command: 'ide' }, async $ => {
      seen = await $.command.register({ name: 'ide', description: 'd' }).then(() => '', error => error.message)
      $.ui.invalidate('ui.render')
      return {}
    })`
    expect(namesOf(await storiesOf(makeMod(source({ sites: [[BAND, 'seen']], rest }))))).toEqual(['/ide'])
  })

  test('mount a site that a hook with no matcher picks out for itself', async () => {
    const rest = `on('ui.render', ($, e, next) => (e.component === 'Spinner' ? next({ ...e, props: { ...e.props, word: 'Knitting' } }) : next(e)))`
    expect(await storiesOf(makeMod(source({ rest })))).toMatchObject([{ name: 'Spinner', site: 'Spinner' }])
  })

  test('run a command first when the mod listens only afterwards', async () => {
    const rest =
      "on('tool.call', ($, e, next) => { if (seen) seen += e.tool; $.ui.invalidate('ui.render'); return next(e) })"
    const [story] = await storiesOf(
      makeMod(source({ commands: [['watch', '', "seen = 'on'"]], sites: [[BAND, 'seen']], rest })),
    )
    expect(story.steps).toEqual([{ command: 'watch' }, { turn: 4 }])
  })

  test('include a mod that draws only on the graphical surfaces, with a dependency beside it', async () => {
    const plugins = makeFolder()
    const needy = makeMod(source({ sites: [[BAND, "e.surface !== 'terminal' && 'hi'"]] }), {
      '.claude-plugin/plugin.json': { name: 'sample', dependencies: ['base'] },
    })
    cpSync(needy, join(plugins, 'sample'), { recursive: true })
    cpSync(makeMod(source({}), { '.claude-plugin/plugin.json': { name: 'base' } }), join(plugins, 'base'), {
      recursive: true,
    })
    expect(await storiesOf(join(plugins, 'sample'))).toEqual([
      {
        name: 'after a conversation',
        origin: 'found',
        transcript: 'sample',
        with: [join(plugins, 'base')],
        drawsOn: 'desktop',
      },
    ])
  })

  test("start with one that the mod draws, and not with its dependency's larger pane", async () => {
    const plugins = makeFolder()
    const place = (name, parts, manifest) =>
      cpSync(makeMod(source(parts), { '.claude-plugin/plugin.json': { name, ...manifest } }), join(plugins, name), {
        recursive: true,
      })
    place('base', {
      commands: [['shelf', '', "await $.ui.open({ id: 'shelf' })"]],
      sites: [[{ component: 'Pane' }, "'Nothing is on the shelf'"]],
    })
    place('sample', { commands: [['mine', '', "seen = 'hi'"]], sites: [[BAND, 'seen']] }, { dependencies: ['base'] })
    expect(namesOf(await storiesOf(join(plugins, 'sample')))).toEqual(['/mine', '/shelf'])
  })

  test('say why nothing draws, and offer the fixture that is missing', async () => {
    const [silent] = await storiesOf(makeMod(source({})))
    expect(silent.advice).toContain('no ui.render hook')
    const fetch = "seen = await $.process.run(['gh', 'pr']).then(({ stdout }) => stdout, () => '')"
    const [hungry] = await storiesOf(makeMod(source({ commands: [['prs', '', fetch]], sites: [[BAND, 'seen']] })))
    expect(hungry.advice).toContain('no fixture for $.process.run of gh pr')
    expect(JSON.parse(hungry.advice.split('\n').at(-1))).toEqual({
      transcript: 'sample',
      world: { process: [{ argv: ['gh', 'pr'], stdout: '' }] },
      steps: [{ command: 'prs' }],
    })
  })
})

test('a `stories` export that is the data of the mod itself is passed over, and a misspelt story is not', async () => {
  const withExport = data => makeMod(`export const stories = ${data}\nexport const register = () => {}`)
  const news = await storiesOf(withExport("[{ title: 'Hello', url: 'https://example.com', points: 3 }]"))
  expect(news.map(({ origin }) => origin)).toEqual(['found'])
  await expect(storiesOf(withExport('[{ stpes: [] }]'))).rejects.toThrow('unknown field "stpes"')
})

test("each mount in a mod's tests is a story, with its set-up and its acts, and is the default when it has the data", async () => {
  const mod = makeMod(
    `let presses = 0
    export const register = on =>
      on('ui.render', { component: 'AbovePrompt' }, async ($, e) => {
        const { Button } = $.ui.resolve(e)
        const { stdout } = await $.process.run(['gh']).catch(() => ({ stdout: 'no gh' }))
        return <Button key="more" label={stdout + ' ' + presses} onPress={() => { presses++; $.ui.invalidate('ui.render') }} />
      })`,
    {
      'tests/band.test.ts': `import { test } from 'claude-code/testing'
      const props = { hasSurvey: false, isCollapsed: false, isWorking: false, maxRows: 5, bodyColumns: 70, scroll: { offset: 0, bodyRows: 5 }, view: {} }
      test('counts', async ($, on) => {
        on('process.run', () => ({ value: { exitCode: 0, stdout: 'three open', stderr: '', isStdoutTruncated: false, isStderrTruncated: false } }))
        for (const surface of ['terminal', 'desktop']) {
          const ui = await $.ui.mount({ plugin: 'sample', component: 'AbovePrompt', surface, props })
          await ui.press({ key: 'more' })
          await ui.unmount()
        }
      })`,
    },
  )
  const stories = await storiesOf(mod)
  expect(namesOf(stories)).toEqual(['test: counts', 'after a conversation'])
  expect(stories[0]).toMatchObject({
    surfaces: ['terminal', 'desktop'],
    columns: 70,
    steps: [{ mount: 'AbovePrompt' }, { snapshot: 'mounted' }, { press: 'more' }],
  })
  expect((await modstage(['render', mod])).stdout).toContain('three open 1')
})

test("a test's pointer events and keys in a Client become steps, at the Client's place in the site", async () => {
  const mod = makeMod(
    `export const register = on =>
      on('ui.render', { component: 'Pane' }, ($, e) => {
        const { Box, Text, Client } = $.ui.resolve(e)
        if (!Client) return <Text>none</Text>
        return <Box paddingLeft={5} flexDirection="column"><Text>above</Text><Client key="pad" module="./pad.tsx" width={40} height={5} /></Box>
      })`,
    {
      'hooks/pad.tsx': `export default (_, surface) => {
        const note = text => surface.setState([...(surface.state ?? []), text])
        surface.onPointer(({ type, x, y }) => (type === 'down' || type === 'up') && note(type + x + y))
        surface.onKey(({ key }) => note(key))
        const { Text } = surface.elements
        return <Text>heard {(surface.state ?? []).join(' ')}</Text>
      }`,
      'tests/pad.test.ts': `import { test } from 'claude-code/testing'
      const props = { title: 'Pad', isFocused: true, placement: 'dock', bodyColumns: 60, scroll: { offset: 0, bodyRows: 20 }, view: {} }
      test('draws', async $ => {
        const ui = await $.ui.mount({ plugin: 'sample', component: 'Pane', surface: 'terminal', props })
        for (const [type, x, y] of [['move', 1, 0], ['down', 2, 1], ['up', 2, 1], ['down', 0, 0], ['move', 3, 1], ['up', 4, 2]])
          await ui.pointer({ type, x, y })
        await ui.key({ key: 'left' })
        await ui.pointer({ type: 'down', x: 1, y: 1, button: 'right' })
      })`,
    },
  )
  const story = (await storiesOf(mod)).find(({ name }) => name === 'test: draws')
  // oxfmt-ignore
  const plain = [{ hover: [6, 1] }, { click: [7, 2] }, { drag: [[5, 1], [9, 3]] }, { key: 'left' }]
  const right = { client: 'pad', pointer: { type: 'down', x: 1, y: 1, button: 'right' } }
  expect(story.steps.slice(2)).toEqual([...plain, right, { snapshot: 'acted' }])
  expect((await modstage(['render', mod, '--story', story.name])).stdout).toMatch(
    /heard down21 up21 down00 up42 left\n.* down11/,
  )
})
