import { afterAll, expect, test } from 'vitest'
import { startHost } from '../../../engine/host/start-host.ts'
import { listTestMounts } from '../../../engine/host/test-mounts.ts'
import { bundleFile } from '../../../engine/loader/bundle.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import { makeMod } from '../../support/cli.ts'

const host = startHost()
afterAll(() => host.close())

const SOURCE = `let count = 0
export function register(on) {
  on('session.start', ($, e) => ($.clock.every(1000, () => {}), { cwd: e.cwd }))
  on('ui.render', { component: 'Pane' }, async ($, e) => {
    const { Button } = $.ui.resolve(e)
    const label = [count, await $.fs.read('/a'), await $.session.model().catch(() => 'none')].join(' ')
    return <Button key="add" label={label} onPress={() => count++} />
  })
}`
const TESTS = `import { test } from 'claude-code/testing'
test('counts', { options: { step: 1 } }, async ($, on) => {
  on('fs.read', () => ({ value: 'from the test' }))
  on('clock.every', () => ({ value: undefined }))
  await $.session.start({ cwd: '/' })
  for (const surface of ['terminal', 'mobile']) {
    const ui = await $.ui.mount({ plugin: 'sample', surface, component: 'Pane', requestId: 'p', props: { title: 'T' } })
    await ui.press({ key: 'add' })
  }
})`

test("a runtime starts from a test's set-up at one of its mounts, above the floor", async () => {
  const mod = await loadMod(makeMod(SOURCE, { 'a.test.ts': TESTS }))
  const mounts = await listTestMounts({ host, mod })
  const shared = {
    component: 'Pane',
    props: { title: 'T' },
    options: { step: 1 },
    isDrawn: true,
    acts: [{ press: 'add' }],
  }
  expect(mounts).toMatchObject([
    { ...shared, surface: 'terminal', test: { name: 'counts', mount: 0 } },
    { ...shared, surface: 'mobile', test: { name: 'counts', mount: 1 } },
  ])

  const open = async start =>
    host.open({
      mods: [mod],
      test: { ...start, bundle: await bundleFile(start.file, mod.root) },
      floor: ({ event }) => (event === 'clock.every' ? new Promise(() => {}) : { value: 'from the floor' }),
      clock: { now: () => 0, sleep: () => new Promise(() => {}) },
      onLog() {},
      onStale() {},
    })
  const { tree } = await (
    await open(mounts[1].test)
  ).render({ surface: 'desktop', component: 'Pane', requestId: 'p', props: {} })
  expect(tree.props.label).toBe('1 from the test from the floor')
  await expect(open({ ...mounts[1].test, mount: 2 })).rejects.toThrow(/ended before/)
})
