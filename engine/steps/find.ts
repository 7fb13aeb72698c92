import { Lexer, type Token } from 'marked'
import type { Frame, SiteFrame } from '../protocol/frame.ts'
import type { NodePath } from '../protocol/node-path.ts'
import { Problem } from '../protocol/problem.ts'
import type { Nth } from '../protocol/step.ts'
import type { Story } from '../protocol/story.ts'
import { capturedSites } from '../session/captured-sites.ts'
import { type Control, type ControlNode, controlsOf } from '../sites/controls.ts'
import { elementsOf, findByText, type Found, keyOf } from '../sites/find-element.ts'
import { didYouMean } from '../wording/did-you-mean.ts'

/** What a step's names are looked up in. */
export type View = { frame: Frame; story: Story }
export type Target = Found & { site: SiteFrame }
export type Named = { key: string } & Nth

const LISTED_KEYS = 20

/** The site whose body a story's cells count from. */
export const homeSite = ({ frame, story }: View): SiteFrame | undefined =>
  capturedSites(frame, story)[0] ?? (story.site ? undefined : frame.sites.find(({ region }) => region === 'pane'))

/** The home site first, then the pane and the band, then the rest from the newest. */
export function searchOrder(view: View): SiteFrame[] {
  const home = homeSite(view)
  const rank = (site: SiteFrame): number => (site === home ? 0 : ['pane', 'band'].includes(site.region) ? 1 : 2)
  return view.frame.sites.toReversed().sort((one, other) => rank(one) - rank(other))
}

const keyedElements = (view: View): (Target & { key: string })[] =>
  searchOrder(view).flatMap(site =>
    elementsOf(site.tree).flatMap(found => {
      const key = keyOf(found.node)
      return key === undefined ? [] : [{ ...found, site, key }]
    }),
  )

export const elementsWithKey = (view: View, key: string): Target[] =>
  keyedElements(view).filter(each => each.key === key)

export const controlsWithKey = (view: View, key: string, type: ControlNode['type']): (Control & Target)[] =>
  searchOrder(view).flatMap(site =>
    controlsOf(site.tree).flatMap(control =>
      control.key === key && control.node.type === type ? [{ ...control, site }] : [],
    ),
  )

/** What to try in place of a key that nothing has. */
export function otherKeys(view: View, key: string): string {
  const keys = [...new Set(keyedElements(view).map(each => each.key))]
  const others = keys.filter(each => each !== key)
  if (keys.length === 0) return 'Nothing showing has a key.'
  return didYouMean(key, others) ?? `The keys showing are: ${keys.slice(0, LISTED_KEYS).join(', ')}.`
}

function pickNth<Each>(view: View, all: Each[], { key, nth = 1 }: Named, what: string): Each {
  const found = all[nth - 1]
  if (found) return found
  const { surface } = view.frame
  if (all.length === 0)
    throw new Problem(`No ${what} on ${surface} has the key "${key}".`, { fix: otherKeys(view, key) })
  throw new Problem(`There is no ${what} number ${nth} with the key "${key}" on ${surface}.`, {
    fix: `The last one has nth: ${all.length}.`,
  })
}

export const findControl = (view: View, named: Named, type: ControlNode['type']): Control & Target =>
  pickNth(view, controlsWithKey(view, named.key, type), named, type)

export function findElement(view: View, place: Named | { text: string }): Target {
  if ('key' in place) return pickNth(view, elementsWithKey(view, place.key), place, 'element')
  for (const isWhole of [true, false]) {
    for (const site of searchOrder(view)) {
      const found = findByText(site.tree, place.text, isWhole)
      if (found) return { ...found, site }
    }
  }
  throw new Problem(`Nothing on ${view.frame.surface} shows the text "${place.text}".`, {
    fix: 'Check the text, and that an earlier step opens the site that draws it.',
  })
}

/** The `nth` that picks this element out of those with its key. The first needs none. */
export function nthAmong(all: Target[], site: SiteFrame, path: NodePath): Nth {
  const index = all.findIndex(each => each.site.id === site.id && each.path === path)
  return index > 0 ? { nth: index + 1 } : {}
}

function linksOf(value: unknown): { text: string; href: string }[] {
  if (typeof value !== 'object' || value === null) return []
  const token = value as Token
  return token.type === 'link' ? [{ text: token.text, href: token.href }] : Object.values(value).flatMap(linksOf)
}

export const linksIn = (markdown: string): { text: string; href: string }[] => linksOf([...Lexer.lex(markdown)])

/** The address of the link in a Markdown text that has these words for its address, or in its text. */
export function linkHolding(markdown: string, words: string): string | undefined {
  const links = linksIn(markdown)
  return (
    links.find(({ text, href }) => [text, href].includes(words)) ?? links.find(({ text }) => text.includes(words))
  )?.href
}
