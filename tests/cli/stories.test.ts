import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { makeFolder, makeMod, modstage } from '../support/cli.ts'

const RUNS_A_PROCESS = `
  let seen = ''
  export const register = on => {
    on('session.start', async ($, e, next) => (await $.command.register({ name: 'go', description: 'Runs' }), next(e)))
    on('command.run', { command: 'go' }, async $ => {
      const ran = await $.process.run([${JSON.stringify(process.execPath)}, '-e', "fs.appendFileSync('runs.txt', '+')"]).then(() => 'ran', () => 'failed')
      seen = [ran, await $.session.cwd(), $.plugin.root].join(' ')
      $.ui.invalidate('ui.render')
      return {}
    })
    on('ui.render', { component: 'AbovePrompt' }, ($, e, next) => {
      const { Text } = $.ui.resolve(e)
      return seen ? <Text>{seen}</Text> : next(e)
    })
  }`

test('a granted process runs for the story that is drawn, and never while stories are being found', async () => {
  const cwd = join(makeFolder({ 'shop/runs.txt': '' }), 'shop')
  const { stdout } = await modstage(['render', makeMod(RUNS_A_PROCESS), '--cwd', cwd, '--allow', 'process'])
  expect(stdout).toContain('ran /home/dev/shop /home/dev/mods/sample')
  expect(readFileSync(join(cwd, 'runs.txt'), 'utf8')).toBe('+')
})

test('a mistake in a story names its file, its line and the fix', async () => {
  const mod = makeMod(RUNS_A_PROCESS, { 'stories/main.stories.json': '{\n  // mine\n  "stesp": [],\n}' })
  const { stderr, code } = await modstage(['render'], { cwd: mod })
  expect(stderr).toBe(
    `error: Story "main" has an unknown field "stesp".\n  at ${join('stories', 'main.stories.json')}:3:3\n  Did you mean "steps"?\n`,
  )
  expect(code).toBe(1)
})

test('a mod that draws nothing is told why', async () => {
  const { stderr } = await modstage([
    'render',
    makeMod("export const register = on => on('tool.call', ($, e, next) => next(e))"),
  ])
  expect(stderr).toContain('sample draws nothing, because it has no ui.render hook. It hooks tool.call')
})

test('a mod that hangs in the sample conversation is stopped and named', async () => {
  const mod = makeMod(RUNS_A_PROCESS.replace("on('command.run'", "on('turn.complete', () => { for (;;); })\n$&"))
  const { stderr, code } = await modstage(['render', mod])
  expect(stderr).toMatch(/sample.*turn\.complete/)
  expect(code).toBe(1)
})
