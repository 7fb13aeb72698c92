import type { Frame } from '../protocol/frame.ts'
import { isWithin, nodeAt } from '../protocol/node-path.ts'
import { Problem } from '../protocol/problem.ts'
import type { Expectation } from '../protocol/step.ts'
import { elementsOf, keyOf } from '../sites/find-element.ts'
import { isUndisplayed, treeText } from '../sites/tree-text.ts'
import { elementsWithKey, homeSite, otherKeys, type View } from './find.ts'

const QUOTED_CHARACTERS = 240

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim()

/** The words of what the mods draw or have to say, whatever the layout, so that one step holds on every surface. */
function shownText({ sites, toasts, status, question }: Frame): string {
  const drawn = sites.flatMap(({ tree, plugins, component, view }) =>
    tree && (plugins.length > 0 || component === 'CommandOutput')
      ? [treeText(tree, isUndisplayed), ...Object.values(view.fields).map(field => ('text' in field ? field.text : ''))]
      : [],
  )
  const notices = [...toasts, ...status].map(({ text }) => text)
  return oneLine([...drawn, ...notices, question?.text ?? '', ...(question?.options ?? [])].join(' '))
}

function hasKey(view: View, key: string): boolean {
  return elementsWithKey(view, key).some(
    ({ site, path }) => !elementsOf(site.tree).some(above => isUndisplayed(above.node) && isWithin(path, above.path)),
  )
}

function focusedKey({ sites }: Frame): string | undefined {
  const site = sites.find(({ view }) => view.isFocused)
  const node = site?.tree && site.view.ring !== undefined ? nodeAt(site.tree, site.view.ring) : undefined
  return typeof node === 'object' ? keyOf(node) : undefined
}

/** What was expected and is not so, and what is so instead. */
function firstUnmet(
  view: View,
  { text, noText, key, noKey, focused, offset }: Expectation,
): [string, string] | undefined {
  const [shown, home, ring] = [shownText(view.frame), homeSite(view), focusedKey(view.frame)]
  const cut = shown.length > QUOTED_CHARACTERS ? `${shown.slice(0, QUOTED_CHARACTERS)}…` : shown
  const drawn = shown === '' ? 'Nothing is drawn.' : `It shows: ${cut}`
  if (text !== undefined && !shown.includes(oneLine(text))) return [`the text "${text}"`, drawn]
  if (noText !== undefined && shown.includes(oneLine(noText))) return [`no text "${noText}"`, drawn]
  if (key !== undefined && !hasKey(view, key)) return [`an element with the key "${key}"`, otherKeys(view, key)]
  if (noKey !== undefined && hasKey(view, noKey)) return [`no element with the key "${noKey}"`, 'One is drawn.']
  const ringIs = ring === undefined ? 'The focus ring is on nothing.' : `The focus ring is on "${ring}".`
  if (typeof focused === 'string' && ring !== focused) return [`the focus on "${focused}"`, ringIs]
  if (typeof focused === 'boolean' && focused !== (home?.view.isFocused ?? false))
    return [`the site ${focused ? 'to' : 'not to'} have the keyboard`, ringIs]
  if (offset !== undefined && home?.view.offset !== offset)
    return [`the offset ${offset}`, home ? `The ${home.component} is at ${home.view.offset}.` : drawn]
  return undefined
}

export function checkExpectation(view: View, expectation: Expectation): void {
  const [expected, instead] = firstUnmet(view, expectation) ?? []
  if (expected) throw new Problem(`Expected ${expected} on ${view.frame.surface}.`, { fix: instead })
}
