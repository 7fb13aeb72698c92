import { expect, test } from 'vitest'
import { COMPONENTS } from '../../../engine/protocol/component.ts'
import { capturedSites } from '../../../engine/session/captured-sites.ts'
import { SITES } from '../../../engine/catalog/sites.ts'
import { makeMod } from '../../support/cli.ts'
import { draws, openSource } from '../../support/session.ts'

const LISTS = COMPONENTS.filter(list => SITES[list].arranges)
const cases = LISTS.flatMap(list => SITES[list].surfaces.map(surface => [list, surface]))

test.each(cases)('%s is mounted on %s, and its hook decides whose drawing shows', async (list, surface) => {
  const member = SITES[list].arranges
  const other = makeMod(`export function register(on) { ${draws(member, '<Text>theirs</Text>')} }`, {
    '.claude-plugin/plugin.json': { name: 'other' },
  })
  const field = list === 'AbovePromptList' ? 'rows' : 'plugins'
  const keepOurs = `on('ui.render', { component: '${list}' }, ($, e, next) =>
    next({ ...e, props: { ...e.props, ${field}: e.props.${field}.filter(each => (each.plugin ?? each) === 'sample') } }))`
  const shown = async arrange => {
    const hooks = `${draws(member, '<Text>ours</Text>')}\n${arrange}`
    const { frame, faults } = await (await openSource({ hooks }, { with: [other] }, { surface })).step({ mount: list })
    expect(faults).toEqual([])
    return JSON.stringify(capturedSites(frame, { site: list }).map(({ tree }) => tree)).match(/ours|theirs/g)
  }
  expect((await shown('')).sort()).toEqual(['ours', 'theirs'])
  expect(await shown(keepOurs)).toEqual(['ours'])
})
