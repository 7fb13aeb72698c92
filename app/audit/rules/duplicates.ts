import { controlsOf, hotkeyClaims, isA } from '../../../engine/sites/controls.ts'
import { type Drawn, type Flaw, quote } from '../flaw.ts'

export function* duplicates({ site, elements }: Drawn): Generator<Flaw> {
  const byPath = new Map(elements.map(element => [element.path, element]))
  const controls = controlsOf(site.tree).filter(({ path }) => byPath.has(path))
  const keys = new Set<string>()
  const hotkeys = new Set<string>()
  for (const control of controls) {
    const { node, path, plugin, key } = control
    const address = JSON.stringify([plugin, node.type, key])
    if (keys.has(address)) {
      yield {
        rule: 'duplicate-key',
        element: byPath.get(path),
        isCertain: true,
        message: `Two ${node.type}s have the key ${quote(key)}, so events, focus and tests cannot tell them apart`,
        fix: `Give each a key of its own.${node.type === 'Button' ? ' A Button with none takes its label.' : ''}`,
      }
    }
    keys.add(address)
    if (isA(control, 'Button') && control.node.props.hotkey) hotkeys.add(control.node.props.hotkey)
  }
  for (const hotkey of hotkeys) {
    const { winner, claims } = hotkeyClaims(controls, hotkey)
    const outcome = winner ? 'only the last is pressed' : 'as they are different mods, none is pressed'
    for (const { path } of claims.length > 1 ? claims : []) {
      yield {
        rule: 'duplicate-hotkey',
        element: byPath.get(path),
        kin: `${site.id} ${hotkey}`,
        isCertain: true,
        message: `${claims.length} Buttons claim the hotkey ${quote(hotkey)}, and ${outcome}`,
        fix: 'Give each a hotkey of its own.',
      }
    }
  }
}
