import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import { nodeAt, type NodePath } from '../../../engine/protocol/node-path.ts'
import type { HeardEvent, Said } from '../../../engine/protocol/outcome.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import { EVIDENCE } from '../../../engine/protocol/surface.ts'
import { keyOf } from '../../../engine/sites/find-element.ts'
import { quote } from '../../headless/forms/outline.ts'
import { themeOutline } from '../../headless/forms/theme-outline.ts'
import { SAID_HEADING, textHeader } from './text-format.ts'

/** A step since the last snapshot, with the `ui.*` events that it raised and what the mod said. */
export type Played = { step: Step | undefined; events: HeardEvent[]; said: Said[] }

const fields = (record: object): string[] =>
  Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, value]) => `${name}=${quote(value)}`)

function nameOf({ tree }: SiteFrame, path: NodePath): string {
  const node = tree && nodeAt(tree, path)
  if (typeof node !== 'object') return 'nothing'
  const key = keyOf(node)
  return key === undefined ? `${node.type} at ${path || 'the root'}` : `${node.type} ${quote(key)}`
}

function siteHeading(site: SiteFrame): string[] {
  const { component, title, seat, body, view, fault, region } = site
  const size = region === 'pane' ? `${body.columns}x${body.rows}` : `${body.columns} columns`
  const state = [
    `offset ${view.offset}`,
    view.isFocused ? 'focused' : 'not focused',
    view.ring !== undefined && `ring on ${nameOf(site, view.ring)}`,
    view.hover !== undefined && `pointer on ${nameOf(site, view.hover)}`,
  ]
  const typed = Object.entries(view.fields).map(([path, field]) =>
    [nameOf(site, path), ...fields({ ...field, type: undefined })].join(' '),
  )
  return [
    [title === undefined ? component : `${component} ${quote(title)}`, seat, size].filter(Boolean).join(', '),
    state.filter(Boolean).join(', '),
    ...(site.backgroundColor === undefined ? [] : [`background ${quote(site.backgroundColor)}`]),
    ...typed,
    ...(fault ? [`fault: ${fault.kind}`] : []),
  ]
}

function notices({ tabs, toasts, status, question, isBandCollapsed }: Frame): string[] {
  return [
    ...(tabs.length > 1
      ? [`tabs ${tabs.map(({ title, isShown }) => (isShown ? `[${quote(title)}]` : quote(title))).join(' ')}`]
      : []),
    ...(isBandCollapsed ? ['the band is collapsed'] : []),
    ...toasts.map(({ text }) => `toast ${quote(text)}`),
    ...status.map(({ text }) => `status ${quote(text)}`),
    ...(question ? [`question ${quote(question.text)} ${quote(question.options)}`] : []),
    ...(question?.ticked?.length ? [`ticked ${quote(question.ticked)}`] : []),
  ]
}

function eventLog(played: Played[]): string[] {
  const lines = played
    .filter(({ events }) => events.length > 0)
    .flatMap(({ step, events }) => [
      ...(step ? [`  ${quote(step)}`] : []),
      ...events.map(({ event, ...input }) => `    ${[event, ...fields(input)].join(' ')}`),
    ])
  return lines.length > 0 ? ['events', ...lines] : []
}

/** A line for each line of text, so that a change in a long answer is a short diff. */
function saidLog(played: Played[], isMasked: (line: string) => boolean): string[] {
  const lines = played
    .flatMap(({ said }) => said)
    .flatMap(({ type, text }) =>
      text
        .split('\n')
        .map(
          (line, index) =>
            `  ${index > 0 ? ' '.repeat(type.length) : type} ${isMasked(line) ? '(masked)' : quote(line)}`,
        ),
    )
  return lines.length > 0 ? [SAID_HEADING, ...lines] : []
}

/** The text baseline. `bodyOf` gives a site's boxed grid or its outline. */
export function snapshotText(
  frame: Frame,
  sitesOf: (frame: Frame) => SiteFrame[],
  bodyOf: (site: SiteFrame, frame: Frame) => string[],
  played: Played[],
  isMasked: (line: string) => boolean,
): string {
  function drawnOn(shownOn: Frame): string[][] {
    const sites = sitesOf(shownOn).map(site => [...siteHeading(site), ...bodyOf(site, shownOn)])
    return [
      themeOutline(shownOn),
      ...(sites.length > 0 || shownOn.modTheme ? sites : [['nothing is drawn']]),
      notices(shownOn),
    ]
  }
  const sections = [
    [textHeader(), `${frame.surface} (${EVIDENCE[frame.surface]}), ${frame.theme}`],
    ...drawnOn(frame),
    ...(frame.attached ?? []).flatMap(other => [
      [`attached: ${other.surface} (${EVIDENCE[other.surface]})`],
      ...drawnOn(other),
    ]),
    eventLog(played),
    saidLog(played, isMasked),
  ]
  return `${sections
    .filter(lines => lines.length > 0)
    .map(lines => lines.join('\n'))
    .join('\n\n')}\n`
}
