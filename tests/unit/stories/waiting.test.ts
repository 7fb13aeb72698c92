import { afterAll, describe, expect, test } from 'vitest'
import { startHost } from '../../../engine/host/start-host.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import { capturedSites } from '../../../engine/session/captured-sites.ts'
import { treeText } from '../../../engine/sites/tree-text.ts'
import { playStory } from '../../../engine/steps/player.ts'
import { themeStories } from '../../../engine/stories/discovery/theme-stories.ts'
import { inCells } from '../../../engine/stories/discovery/trial.ts'
import { checkStory, loadDefaultStory, loadStories } from '../../../engine/stories/load-stories.ts'
import { measureTerminal as measure } from '../../../renderers/terminal/screen/draw-screen.ts'
import { makeMod, modstage } from '../../support/cli.ts'

const host = startHost()
afterAll(() => host.close())

/** A mod that keeps a list. `add($, item)` puts something in it, and its band shows it, or else says `empty`. */
const listing = ({
  hooks = '',
  commands = {},
  start = '',
  empty = '',
  site = 'AbovePrompt',
  controls = '',
  top = '',
}) => `
  let items = [], draft = '', isAdding = false
  ${top}
  const add = ($, ...added) => { items.push(...added.flat()); $.ui.invalidate('ui.render') }
  export const register = (on, options) => {
    on('session.start', async ($, e, next) => {
      ${Object.entries(commands)
        .map(
          ([name, [hint]]) =>
            `await $.command.register({ name: '${name}', description: 'Runs'${hint ? `, argumentHint: '${hint}'` : ''} });`,
        )
        .join('\n')}
      ${start}
      return next(e)
    })
    ${Object.entries(commands)
      .map(
        ([name, [, body]]) =>
          `on('command.run', { command: '${name}' }, async ($, e) => { ${body}; add($); return {} })`,
      )
      .join('\n')}
    on('ui.render', { component: '${site}' }, async ($, e, next) => {
      const { Box, Text, Button, Input } = $.ui.resolve(e)
      const text = items.length ? 'Got ' + items.join(', ') : ${JSON.stringify(empty)}
      return text ? <Box flexDirection="column"><Text>{text}</Text>${controls}</Box> : next(e)
    })
    ${hooks}
  }`
const OPEN = "await $.ui.open({ id: 'p' })"
const onCall = (matcher, body) =>
  `on('tool.call', ${matcher}, async ($, e, next) => { const ran = await next(e); ${body}; return ran })`
const onBash = (test, item = 'e.command') => onCall("{ tool: 'Bash' }", `if (${test}) add($, ${item})`)

const withNoBrowser = (site, frame) => (frame.surface === 'terminal' ? measure(site, frame) : expect.unreachable())

const sourceOf = async (parts, files) => ({
  host,
  mod: await loadMod(makeMod(listing(parts), files)),
  measure: withNoBrowser,
})

/** What a story draws at its end. It is played as its author could have written it. */
async function shownBy(source, story) {
  checkStory({ transcript: story.transcript, world: story.world, steps: story.steps }, 'found.json')
  let sites
  for await (const { outcome } of playStory({ ...source, story, surface: 'terminal', theme: 'dark' }))
    sites = capturedSites(outcome.frame, story)
  return sites.map(({ tree }) => treeText(tree, () => false)).join('\n')
}

async function found(parts) {
  const source = await sourceOf(parts)
  const stories = await loadStories(source)
  const [story] = stories
  expect(await loadDefaultStory(source)).toEqual(story)
  return { story, names: stories.map(({ name }) => name), shown: await shownBy(source, story) }
}

const each = cases =>
  test.each(cases)('%s', async (_, parts, expected, files) => {
    const source = await sourceOf(parts, files)
    expect(await shownBy(source, await loadDefaultStory(source))).toMatch(expected)
  })

describe('the conversation gains', () => {
  // oxfmt-ignore
  each([
    ['a command that a hook looks for', { hooks: onBash("e.command.includes('git commit')") }, 'Got git commit -m'],
    ['one that only this mod knows', { hooks: onBash('/^flyctl (deploy|ship) --app (\\S+)/.test(e.command)') }, 'Got flyctl deploy --app forecast'],
    ['one in a matcher, with its output', { hooks: onCall("{ tool: 'Bash', command: /gh pr create/ }", 'add($, /pull.(\\d+)/.exec(ran.text)[1])') }, 'Got 42'],
    ['one in a table of rules', { top: 'const RULES = [{ is: /\\brm\\s+-rf/ }]', hooks: onBash('RULES.some(({ is }) => is.test(e.command))') }, 'Got rm -rf'],
    ['one of its own in a table', { top: 'const RULES = [{ is: /^(fly|vercel) deploy/ }]', hooks: onBash('RULES.some(rule => rule.is.test(e.command))') }, 'Got fly deploy'],
    ['one that a helper tests for', { top: "const isMigration = line => line.trim().startsWith('prisma migrate')", hooks: onBash('isMigration(e.command)') }, 'Got prisma migrate'],
    ['one in a list of words', { hooks: onBash("['mkfs', 'shred'].some(word => e.command.includes(word))") }, 'Got mkfs, shred'],
    ['one in an expression that is put together', { top: "const NAMES = ['helm', 'pulumi'], IS = new RegExp(`^(${NAMES.join('|')}) up`)", hooks: onBash('IS.test(e.command)') }, 'Got helm up'],
    ['a program that is split off the line', { hooks: onCall("{ tool: 'Bash' }", "const [program] = e.command.split(' '); if (program === 'make') add($, program)") }, 'Got make'],
    ['an option, with the output that is read from it', { hooks: onBash("e.command.includes('--coverage')", '/All files ([\\d.]+)/.exec(ran.text)?.[1] ?? []') }, 'Got 42'],
    ['a tool with no sample, and the fields that are read', { hooks: onCall("{ tool: 'Workflow' }", 'add($, e.script, ran.result.runId)') }, 'Got Fix the lint warning, 1'],
    ['a file with an extension that is split off', { hooks: onCall("{ tool: 'Write' }", "const ext = e.file_path.split('.').pop(); if (ext === 'css') add($, e.file_path)") }, 'forecast.css'],
    ['an effort level', { hooks: "on('turn.step', async function* ($, e, next) { items = []; add($, e.effort ?? []); return yield* next(e) })" }, 'Got medium'],
    ["a call of its own tool that does not end the job", { start: "await $.tool.register({ name: 'set', description: 'Sets', inputSchema: { type: 'object', properties: { job: { type: 'string' }, done: { type: 'boolean' } } } })", hooks: "on('tool.call', { tool: /__set$/ }, ($, e) => (e.done || add($, e.job), { result: 'ok' }))" }, 'Got Fix the lint'],
    ['a call that also rings a bell, when another program is missing too', { empty: 'None', start: "await $.process.run(['probe']).catch(() => {})", hooks: onBash("e.command.includes('git push') && $.process.run(['bell']).catch(() => {})") }, 'Got git push'],
    ['a change to a kind of file that was only read', { hooks: onCall("{ tool: 'Write' }", 'if (/\\.md$/.test(e.file_path)) add($, e.file_path)') }, 'docs/plan.md'],
    ['failures in a row', { hooks: onCall("{ tool: 'Bash' }", 'draft = ran.isError ? draft + "x" : ""; if (draft.length > 2) add($, e.command)') }, 'Got npm test'],
    ['one in an object of rules', { top: 'const KINDS = { ship: /^wrangler deploy/ }', hooks: onBash('Object.values(KINDS).some(is => is.test(e.command))') }, 'Got wrangler deploy'],
    ['one with two words that are looked for apart', { hooks: onBash("e.command.includes('cargo') && e.command.includes('publish')") }, 'Got cargo publish'],
    ['one that fails', { hooks: onBash("e.command.includes('tsc') && ran.isError") }, 'Got npx tsc'],
    ['a skill by its name', { hooks: onCall("{ tool: 'Skill' }", "if (e.skill === 'deploy') add($, e.skill)") }, 'Got deploy'],
    ['a row of its own for a call', { site: 'Spinner', hooks: "on('ui.render', { component: 'ToolUse' }, ($, e, next) => e.props.input?.command?.startsWith('terraform plan') ? h($.ui.resolve(e).Text, {}, 'A plan') : next(e))" }, 'A plan'],
    ['one that is taken apart', { hooks: onBash("e.command.split(' ')[0] === 'git' && e.command.split(' ')[1] === 'push'") }, 'Got git push'],
    ['one that a counter stands at nought for', { empty: 'Pushes: 0', hooks: onBash("e.command.startsWith('git push')") }, 'Got git push'],
    ['one beside data that is there already', { start: 'add($, await $.session.cwd())', hooks: onBash("e.command.includes('npm publish')") }, 'npm publish'],
    ['output that a hook looks for', { hooks: onBash('/Coverage: (\\d+)%/.test(ran.result.stdout ?? "")', 'ran.text') }, 'Got Coverage: 42%'],
    ['a tool that a matcher names', { hooks: onCall("{ tool: 'WebFetch' }", 'add($, e.url, ran.result.code)') }, /Got https:\S+, 200/],
    ['a tool that the code names', { hooks: onCall('{}', "if (e.tool === 'TodoWrite') add($, e.todos[0].content)") }, 'Got Read the service'],
    ["a server's tool", { hooks: onCall('{ tool: /^mcp__linear__/ }', 'add($, e.tool)') }, 'Got mcp__linear__'],
    ['an edit of a kind of file', { hooks: onCall("{ tool: 'Edit' }", 'if (/\\.py$/.test(e.file_path)) add($, e.file_path)') }, 'plot.py'],
    ['words in an edit', { hooks: onCall("{ tool: 'Edit' }", "if (e.new_string.includes('FIXME')) add($, e.new_string)") }, 'FIXME'],
    ['a kind of file', { hooks: onCall("{ tool: 'Write' }", "if (e.file_path.endsWith('.sql')) add($, e.file_path)") }, 'forecast.sql'],
    ["the mod's own tool", {
      start: "await $.tool.register({ name: 'plan', description: 'Shows a plan', inputSchema: { type: 'object', properties: { steps: { type: 'array', items: { type: 'string' } } } } })",
      hooks: "on('tool.call', { tool: 'mcp__sample__plan' }, ($, e) => (add($, e.steps), { result: 'ok' }))",
    }, 'Got Fix the lint warning, Add a timeout'],
    ['words in a prompt', { hooks: "on('prompt.submit', ($, e, next) => (e.text.startsWith('todo:') && add($, e.text), next(e)))" }, 'Got todo: Add'],
    ['a link in an answer', { hooks: "on('turn.complete', ($, e, next) => (add($, e.answer.match(/https?:\\S+\\w/g) ?? []), next(e)))" }, 'Got https://'],
    ['a call that is still running', { hooks: "on('tool.call', async ($, e, next) => { add($, e.tool); const ran = await next(e); items = []; add($); return ran })" }, 'Got Bash'],
    ['a subagent that is still running', { hooks: "on('turn.step', async function* ($, e, next) { items = (await $.agent.list()).filter(({ status }) => status === 'running').map(({ description }) => description); add($); return yield* next(e) })" }, 'Got Test the timeout'],
    ['a call that the next would undo', { hooks: onCall("{ tool: 'Bash' }", "if (/git commit/.test(e.command)) add($, 'one to push'); if (/git push/.test(e.command)) items = []; add($)") }, 'Got one to push'],
    ['a test that fails', { hooks: onBash("e.command.includes('test') && ran.isError") }, 'Got npm test'],
    ['a diagram for a row that is redrawn', { site: 'Spinner', hooks: "on('ui.render', { component: 'AssistantMessage' }, ($, e, next) => next(e.props.text.includes('```mermaid') ? { ...e, props: { ...e.props, text: 'A diagram' } } : e))" }, 'A diagram'],
    ['a call that waits for permission', { hooks: "on('classic.PermissionRequest', ($, e, next) => (add($, e.tool_input.command), next(e)))" }, 'Got npm'],
  ])

  test('nothing when the mod waits for nothing', async () => {
    const { names } = await found({ hooks: onBash("e.command.includes('npm test')") })
    expect(names).toEqual(['after a conversation'])
  })

  test("a marker that the mod asks for, and no guess in that marker's place", async () => {
    const hooks = `on('prompt.submit', ($, e, next) => next({ ...e, context: ['End with a line such as RISK=low'] }))
      on('turn.complete', ($, e, next) => (items = /^RISK=(\\w+)$/m.exec(e.answer)?.slice(1) ?? [], add($), next(e)))`
    expect((await found({ hooks })).shown).toBe('Got low')
  })
})

describe('a command', () => {
  const pane = { site: 'Pane', empty: 'Nothing kept.' }
  // oxfmt-ignore
  each([
    ['gets the text that it hints at', { ...pane, commands: { note: ['<note>', `if (e.args) add($, e.args); ${OPEN}`] } }, 'Got Keep the'],
    ['gets a subcommand with its own argument', { ...pane, commands: { todo: ['[clear | add <text>]', `const [sub, ...rest] = e.args.split(' '); if (sub === 'add' && rest[0]) add($, rest.join(' ')); else ${OPEN}`] } }, 'Got Fix the lint'],
    ['gets what its empty state says to type', { empty: 'No city yet: run /sky watch <city>', commands: { sky: ['', "if (e.args.startsWith('watch ')) add($, e.args.slice(6))"] } }, 'Got Lisbon'],
    ['gets a word that its code compares with', { ...pane, commands: { board: ['', `if (e.args === 'demo') add($, await $.session.cwd()); ${OPEN}`] } }, 'Got /home'],
    ['is followed by the one that shows its work', { ...pane, commands: { shelf: ['', OPEN], keep: ['<url>', 'if (e.args) add($, e.args)'] } }, 'Got https://'],
    ['with no argument is too', { ...pane, commands: { shelf: ['', OPEN], grab: ['', 'add($, await $.session.cwd())'] } }, 'Got /home'],
    ['gets text of the shape that it reads', { commands: { alarm: ['', 'add($, e.args.match(/^\\d{1,2}:\\d{2}$/) ?? [])'] } }, 'Got 12:12'],
    ['gets a key of its table', { top: "const PETS = { otter: 1 }", commands: { adopt: ['<kind>', 'const kind = e.args.trim(); if (kind in PETS) add($, kind)'] } }, 'Got otter'],
    ['gets the name of a skill', { commands: { mode: ['[skill | off]', "if (e.args && await $.fs.exists('/home/dev/.claude/skills/' + e.args)) add($, e.args)"] } }, 'Got tidy-docs'],
    ['gets something that it lists', { commands: { wear: ['[hat]', "if (!e.args) return { text: 'Hats:\\n- fez' + 6 * 7 }; if (e.args === 'fez' + 6 * 7) add($, e.args)"] } }, 'Got fez42'],
    ['gets a pair', { commands: { keep: ['KEY=VALUE', "add($, e.args.split('=').slice(1))"] } }, 'Got Lisbon'],
    ['makes what its next form adds to', { ...pane, commands: { cl: ['new | add <item>', `if (e.args.startsWith('new')) isAdding = true; else if (isAdding && e.args.startsWith('add')) add($, e.args); ${OPEN}`] } }, 'Got add Fix'],
    ['comes after the two that it needs', { ...pane, commands: { go: ['', 'isAdding = true'], lap: ['', 'if (isAdding) add($, 6 * 7)'], laps: ['', OPEN] } }, 'Got 42'],
    ['is tried when its empty state names the project', { site: 'Pane', empty: 'It is quiet in here, so go and star a thing in', controls: '<Text>{await $.session.cwd()}</Text>', commands: { star: ['[text]', `if (e.args) add($, e.args); ${OPEN}`] } }, 'Got Keep the'],
    ['gets the example that it gives', { empty: 'No clock yet, e.g. /tz Europe/Paris.', commands: { tz: ['', "if (e.args.includes('/')) add($, e.args)"] } }, /Got Europe\/Paris$/],
    ['gets parts with bars between them', { commands: { poll: ['<question> | <option>', "add($, e.args.split('|').slice(1))"] } }, 'Add a timeout'],
    ['has its question answered', { commands: { pick: ['', "add($, await $.ui.ask('Which?', ['Cancel', 'Tea']))"] } }, 'Got Tea'],
  ])
})

describe("an empty state's own controls", () => {
  const pane = { site: 'Pane', empty: 'The list is empty', commands: { list: ['', OPEN] } }
  const field = '<Input key="new" onSubmit={text => add($, text)} />'
  const wipe = '<Button key="wipe" label="Delete all" onPress={() => { throw new Error("pressed") }} />'
  // oxfmt-ignore
  each([
    ['a field', { ...pane, controls: wipe + field }, 'Got Fix the lint'],
    ['a button that brings out a field', { ...pane, controls: `${wipe}{isAdding ? ${field} : <Button label="Add" onPress={() => (isAdding = true, add($))} />}` }, 'Got Fix the lint'],
    ['a field and its button', { ...pane, controls: '<Input key="url" onInput={text => (draft = text)} onSubmit={() => {}} /><Button label="Save" onPress={() => draft && add($, draft)} />' }, 'Got https://'],
    ['a button again, after a field', { ...pane, controls: '<Button label="Show" onPress={() => draft && add($, draft)} /><Button label="Write" onPress={() => (isAdding = true, add($))} />{isAdding && <Input key="t" onSubmit={text => (draft = text)} />}' }, 'Got Fix the lint'],
    ['a button that reads the draft', { empty: 'Nothing yet', controls: '<Button label="Keep" onPress={async () => add($, (await $.prompt.read()).text || [])} />' }, 'Got Add a timeout'],
    ['in a language with no known words', { ...pane, empty: 'Listan är tom', controls: field }, 'Got Fix the lint'],
  ])

  test('keep the story to the surfaces that have them', async () => {
    const { story } = await found({ ...pane, controls: `{e.surface !== 'mobile' && ${field}}` })
    expect(story).toMatchObject({ name: '/list, filled in', surfaces: ['terminal', 'desktop', 'vscode'] })
  })
})

describe('the world gains', () => {
  const manifest = { name: 'sample', userConfig: { city: { type: 'string', title: 'City', description: 'City' } } }
  const gh = line => `JSON.parse((await $.process.run('gh ${line}'.split(' '))).stdout)`
  // oxfmt-ignore
  each([
    ['a few seconds', { empty: 'Loading…', site: 'Pane', commands: { go: ['', `$.clock.after(2000, () => add($, 1234)); ${OPEN}`] } }, 'Got 1234'],
    ['an hour', { start: '$.clock.every(5000, () => {}); $.clock.after(25 * 60_000, () => add($, 25))' }, 'Got 25'],
    ['notes that the mod looks for', { start: "add($, await $.fs.read('TODO.md').then(text => text.match(/(?<=\\[ \\] ).*/g), () => []))" }, 'Got Give up'],
    ['a folder of notes that it asks after', { start: "if (await $.fs.exists('inbox')) add($, (await $.fs.list('inbox')).map(({ name }) => name).filter(name => name.endsWith('.md')))" }, 'Got add-a-timeout.md'],
    ['a note that was not there at the start', { start: "if (!await $.fs.exists('TODO.md')) $.clock.every(2000, async () => items.length || add($, await $.fs.read('TODO.md').catch(() => [])))" }, 'Got # Add a timeout'],
    ['an option that has no default', { empty: 'Set a city', start: 'if (options.city) add($, options.city)' }, 'Got Lisbon', { '.claude-plugin/plugin.json': manifest }],
    ['limits that are nearly used up', { hooks: "on('session.measure', ($, e, next) => (items = e.context.percent > 80 ? [e.context.percent] : [], add($), next(e)))" }, /Got [89]\d/],
    ['hooks in the settings', { start: 'add($, Object.keys((await $.settings.read()).hooks ?? {}))' }, 'Got PostToolUse'],
    ["the project's own settings", { start: "add($, (await $.fs.list('.claude/commands').catch(() => [])).map(({ name }) => name))" }, 'Got cities.md'],
    ['JSON with the fields that the mod reads', { start: "try { const { title } = JSON.parse((await $.model.complete({ model: 'haiku', prompt: 'Svara med JSON' })).text); add($, title) } catch {}" }, 'Got Fix the lint'],
    ['a reply of the shape that the mod reads', { start: "add($, (await $.model.complete({ model: 'haiku', prompt: 'Betygsätt' })).text.match(/BETYG (\\d+)/)?.[1] ?? [])" }, 'Got 42'],
    ['an answer of gh through a filter', { start: `try { add($, ${gh('pr list --json number -q .[1].number')}) } catch {}` }, 'Got 41'],
    ['an answer to a query of gh', { start: `try { add($, ${gh('api graphql -f query={mine:search(query:"is:pr",first:1){nodes{...F}}}fragment,F,on,PullRequest{title}')}.data.mine.nodes.map(({ title }) => title)) } catch {}` }, /Got Add a Fahrenheit option$/],
    ['the answers of gh, one after another', { start: `try { add($, ${gh('repo view --json name')}.name, ${gh('pr list --json number,title')}[0].number) } catch {}` }, 'Got forecast, 42'],
  ])
})

describe('the default story', () => {
  test('is not one that erased the data', async () => {
    const parts = {
      start: "add($, 'Oslo')",
      empty: 'No city yet: run /go NAME to pick one',
      commands: { go: ['<city>', 'items = e.args ? [e.args] : []'] },
    }
    expect(await found(parts)).toMatchObject({ shown: 'Got Oslo', names: ['after a conversation', '/go'] })
  })

  test.each([
    ['go', 'Your list will appear here, as soon as there is one to be shown'],
    ['forget', 'Inköpslistan är alldeles tom just nu'],
  ])('is not the longer text that /%s leaves', async (name, empty) => {
    expect((await found({ start: "add($, 'tea')", empty, commands: { [name]: ['', 'items = []'] } })).shown).toBe(
      'Got tea',
    )
  })

  test('is not a pane that says at length that it has nothing', async () => {
    const hooks =
      "on('ui.render', { component: 'Pane' }, ($, e) => h($.ui.resolve(e).Text, {}, 'There is nothing here yet. When there is, this is where it will be shown.'))"
    expect(await found({ start: "add($, 'tea')", commands: { log: ['', OPEN] }, hooks })).toMatchObject({
      shown: 'Got tea',
    })
  })

  test.each([
    ['desktop', ''],
    ['mobile', ''],
    ['desktop', 'Open this in Desktop'],
  ])('is drawn on %s, when the terminal gets "%s"', async (surface, empty) => {
    const hooks = `on('ui.render', { component: 'AbovePrompt', surface: '${surface}' }, ($, e) => h($.ui.resolve(e).Text, {}, e.surface + ' ' + 6 * 7))`
    const band = `on('ui.render', { component: 'AbovePrompt' }, ($, e, next) => ${empty ? `h($.ui.resolve(e).Text, {}, '${empty}')` : 'next(e)'})`
    const { stdout } = await modstage(['render', makeMod(`export const register = on => { ${hooks}; ${band} }`)])
    expect(stdout).toContain(`${surface} 42`)
  })
})

test('a fault that only a guess brings out is a story, once', async () => {
  const { names } = await found({
    empty: 'Nothing yet',
    hooks: onBash("e.command.includes('git commit')", 'missing.value'),
  })
  expect(names).toEqual(['after a conversation', 'one more turn'])
})

test('an expression that never ends does not hold up the search', async () => {
  const { names } = await found({
    empty: 'Nothing yet',
    top: 'const SLOW = /^(.*)*(.*)*git!$/',
    hooks: onBash('false'),
  })
  expect(names).toEqual(['after a conversation'])
})

test("a stub that a test makes throw fails the call, and is not the mod's fault", async () => {
  const mod = makeMod(
    `export const register = on => on('ui.render', { component: 'AbovePrompt' }, async ($, e) =>
      h($.ui.resolve(e).Text, {}, await $.session.cwd().then(() => 'readable', () => 'refused')))`,
    {
      'tests/band.test.ts': `import { test } from 'claude-code/testing'
      test('copes', async ($, on) => {
        on('session.cwd', () => { throw new Error('disk gone') })
        await $.ui.mount({ plugin: 'sample', surface: 'terminal', component: 'AbovePrompt', props: {} })
      })`,
    },
  )
  expect(await modstage(['render', mod, '--story', 'test: copes'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('refused'),
  })
})

test('a guide that starts with an instruction is no empty state', async () => {
  const { story } = await found({
    site: 'Pane',
    empty: 'Pick a topic',
    controls: "{[...'abcdefghi'].map(() => <Text>topic</Text>)}",
    commands: { guide: ['', OPEN] },
    hooks: "on('ui.render', { component: 'AbovePrompt' }, ($, e) => h($.ui.resolve(e).Text, {}, 'Welcome'))",
  })
  expect(story.name).toBe('/guide')
})

test('a band that only binds keys is not waited on', async () => {
  const source = await sourceOf({
    site: 'SessionMode',
    empty: 'effort',
    hooks: `on('turn.step', async function* ($, e, next) { items = []; add($, e.effort ?? []); return yield* next(e) })
      on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
        const { Box, Button } = $.ui.resolve(e)
        return <Box display="none"><Button label="up" onPress={() => {}} /></Box>
      })`,
  })
  expect(await shownBy(source, await loadDefaultStory(source))).toContain('Got medium')
})

describe("a theme's scene", () => {
  const scene = hooks => ({
    start: "await $.theme.set({ backdrop: { scene: 'sea' } })",
    hooks: `${hooks}
      on('ui.render', { component: 'Backdrop' }, ($, e) =>
        $.ui.resolve(e).Svg({ source: '<svg xmlns="http://www.w3.org/2000/svg"/>', alt: 'A sea ' + draft }))`,
  })
  const change = (event, value) => `on('${event}', async ($, e, next) => { draft = ${value}; add($); return next(e) });`

  test.each([
    ['never changes', '', []],
    [
      'moves while Claude works',
      change('turn.start', "'in a storm'") + change('turn.complete', "''"),
      ['theme during a turn'],
    ],
    [
      'fills with the context',
      change('session.measure', "e.context.percent > 50 ? 'at high tide' : ''"),
      ['theme near the limits'],
    ],
  ])('that %s has a story for each look', async (_, hooks, more) => {
    const source = await sourceOf(scene(hooks))
    const stories = await themeStories(inCells({ ...source, measure }))
    expect(stories.map(({ name }) => name)).toEqual(['theme', ...more])
  })

  test('gets time to ease to the values that a command gives its shader', async () => {
    const shader = `import { picture, shader, values, vec4 } from 'claude-code/shader'
      const { wind } = values({ wind: [0, 1] })
      export default shader({ passes: [picture(() => vec4(wind))] })`
    const hooks = `on('ui.render', { component: 'Backdrop' }, ($, e) => {
      const { Shader, Svg } = $.ui.resolve(e)
      return <Shader module="./sea.ts" values={{ wind: items.length }}><Svg source="<svg/>" alt="A sea" /></Shader>
    })`
    const parts = { start: scene('').start, commands: { storm: ['', 'items.push(1)'] }, hooks }
    const [, stormy] = await themeStories(inCells({ ...(await sourceOf(parts, { 'hooks/sea.ts': shader })), measure }))
    expect(stormy.steps).toEqual([{ command: 'storm' }, { advance: 500 }])
  })

  test('is in the default picture of a mod that also draws in the terminal', async () => {
    const source = await sourceOf({ ...scene(''), empty: 'The tide is out' })
    expect(await loadDefaultStory(source)).toMatchObject({ drawsOn: 'desktop' })
  })
})
