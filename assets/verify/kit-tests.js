// Runs inside Claude Code's test kit. A test passes when its tree is accepted.
import { expect, test } from 'claude-code/testing'
import { cases } from '../hooks/cases.js'

for (const [index, { surface, component, props, tree }] of cases.entries()) {
  test(`case ${index}`, async $ => {
    const ui = await $.ui.mount({ plugin: 'stand-in', surface, component, props, requestId: `${index}` })
    // A mount that no hook answered resolves too, and would look like an accepted tree.
    if (tree?.type !== 'engine') expect((await ui.drawn()).type).not.toBe('engine')
  })
}
