import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { ElementBox, SiteMetrics } from '../../engine/protocol/metrics.ts'
import { inlineText, isWithin, nodeAt, type NodePath } from '../../engine/protocol/node-path.ts'
import { printableJson } from '../../engine/protocol/printable.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { Story } from '../../engine/protocol/story.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import { capturedSites } from '../../engine/session/captured-sites.ts'
import { type Control, controlsOf } from '../../engine/sites/controls.ts'
import { keyOf } from '../../engine/sites/find-element.ts'
import { isUndisplayed, treeText } from '../../engine/sites/tree-text.ts'
import { controlsWithKey, linksIn, nthAmong, searchOrder, type View } from '../../engine/steps/find.ts'
import { counted } from '../../engine/wording/counted.ts'
import { quote } from '../headless/forms/outline.ts'
import type { Headless } from '../headless/open-headless.ts'

const MOST = { lines: 40, characters: 40 }
/** A proportional face misses a whole cell by a little. */
const SLACK = 0.75

function excerpt(text: string): string {
  const characters = Array.from(text.replace(/\s+/g, ' ').trim())
  return quote(characters.slice(0, MOST.characters).join('') + (characters.length > MOST.characters ? '…' : ''))
}

/** The step that works a control, and what the control is. */
function usesOf(view: View, site: SiteFrame, { key, node, path }: Control): [Step, string][] {
  const nth = nthAmong(controlsWithKey(view, key, node.type), site, path)
  const field = site.view.fields[path]
  switch (node.type) {
    case 'Button': {
      const { hotkey } = node.props
      return [
        [
          { press: key, ...nth },
          `Button ${excerpt(treeText(node, isUndisplayed))}${hotkey ? `, hotkey ${hotkey}` : ''}`,
        ],
      ]
    }
    case 'Input':
      return [
        [{ input: key, text: '…', ...nth }, `Input holding ${excerpt(field?.type === 'Input' ? field.text : '')}`],
      ]
    case 'Select': {
      const values = node.props.options.map(({ value }) => value)
      const value = (field?.type === 'Select' ? field.value : undefined) ?? values[0] ?? ''
      return [[{ select: key, value, ...nth }, `Select of ${values.slice(0, 12).map(excerpt).join(', ')}`]]
    }
    case 'Markdown':
      return linksIn(node.props.text)
        .filter(({ href }) => node.props.pressableLinks?.includes(href) ?? true)
        .map(({ text, href }) => [{ press: key, link: href, ...nth }, `link ${excerpt(text)}`])
    case 'Client':
      return [[{ click: { key, ...nth } }, 'Client']]
  }
}

function controlLines(view: View): string[] {
  const { question, tabs } = view.frame
  const line = (step: Step, what: string): string => `${printableJson(step)}  ${what}`
  return [
    ...(question?.options ?? []).map(answer => line({ answer }, `to ${excerpt(question?.text ?? '')}`)),
    ...tabs.filter(({ isShown }) => !isShown).map(({ id, title }) => line({ showPane: id }, `tab ${excerpt(title)}`)),
    ...searchOrder(view).flatMap(site =>
      controlsOf(site.tree).flatMap(control => {
        const state = control.isHidden ? ', hidden' : site.view.ring === control.path ? ', focused' : ''
        return usesOf(view, site, control).map(([step, what]) => line(step, what + state))
      }),
    ),
  ]
}

function nameOf(node: Tree): string {
  const key = keyOf(node)
  return `${node.type} ${key === undefined ? excerpt(treeText(node, isUndisplayed)) : `key=${quote(key)}`}`
}

/** What became of an element. `lines` is how many a Text takes, where the drawing itself does not show that. */
function fateOf(node: Tree, box: ElementBox, { body }: SiteFrame, lines = 0): string | undefined {
  const { left, columns, rows } = box.visible ?? box
  const past = Math.max(-left, left + columns - body.columns)
  if (columns > 0 && past > SLACK) return `overflows its site by ${counted(Math.ceil(past), 'column')}`
  if (box.shownShare !== undefined) return `is cut, and shows ${Math.floor(box.shownShare * 100)}% of its text`
  if (box.columns - columns > SLACK) return `is cut to ${Math.round(columns)} of its ${Math.round(box.columns)} columns`
  if (box.rows - rows > SLACK) return `is cut to ${Math.round(rows)} of its ${Math.round(box.rows)} rows`
  const written = node.type === 'Text' ? inlineText(node).split('\n').filter(Boolean).length : Infinity
  return lines > written ? `wraps to ${lines} lines` : undefined
}

function layoutLines(site: SiteFrame, metrics: SiteMetrics, lines: Record<NodePath, number>): string[] {
  const { tree, component, body, view } = site
  const { contentRows, window = body } = { window: undefined, ...metrics, ...metrics.scrollBox }
  const scrolls = `${component} overflows: ${Math.ceil(contentRows)} rows in ${window.rows}, scrolled by ${view.offset}`
  const isWindowed = site.region === 'pane' || site.region === 'band'
  // What lies in an element that has been named only follows it.
  const named: NodePath[] = []
  const fates = metrics.boxes.flatMap(box => {
    const node = tree && nodeAt(tree, box.path)
    if (typeof node !== 'object' || named.some(path => isWithin(box.path, path))) return []
    const fate = fateOf(node, box, site, lines[box.path])
    if (fate) named.push(box.path)
    return fate ? `${nameOf(node)} ${fate}` : []
  })
  return [...(isWindowed && contentRows - window.rows > SLACK ? [scrolls] : []), ...fates]
}

function section(title: string, lines: string[], none: string): string {
  const rest = lines.length > MOST.lines ? [`and ${lines.length - MOST.lines} more`] : []
  if (lines.length === 0) return `${title}: ${none}\n`
  return `${title}:\n${[...lines.slice(0, MOST.lines), ...rest].map(line => `  ${line}\n`).join('')}`
}

async function layoutSection(frame: Frame, story: Story, { measure, camera }: Headless): Promise<string> {
  const layout: string[] = []
  for (const site of capturedSites(frame, story).filter(({ tree }) => tree)) {
    const lines = frame.surface === 'terminal' ? {} : await camera.countLines({ site, frame })
    layout.push(...layoutLines(site, await measure(site, frame), lines))
  }
  const fits = frame.surface === 'terminal' ? 'nothing is cut or overflows' : 'nothing wraps, is cut or overflows'
  return section('layout', layout, fits)
}

/** Each different section once, with the surfaces that have it after its title. */
function bySurface(frames: Frame[], sections: string[]): string {
  const different = [...new Set(sections)]
  const named = different.map(text => {
    const surfaces = frames.filter((_, index) => sections[index] === text).map(({ surface }) => surface)
    return different.length === 1 ? text : text.replace(':', ` on ${surfaces.join(', ')}:`)
  })
  return named.join('')
}

/** For a reader who cannot see the picture: the controls, each with the step that works it, and what did not fit. */
export async function explainFrames(frames: Frame[], story: Story, headless: Headless): Promise<string> {
  const controls = frames.map(frame => section('controls', controlLines({ frame, story }), 'none'))
  const layouts = await Promise.all(frames.map(frame => layoutSection(frame, story, headless)))
  return bySurface(frames, controls) + bySurface(frames, layouts)
}
