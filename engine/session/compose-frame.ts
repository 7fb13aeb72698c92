import type { Frame, Mark, PaneTab, PromptView, SiteFrame, SiteView } from '../protocol/frame.ts'
import { siteRemark, SITES } from '../catalog/sites.ts'
import { isA } from '../sites/controls.ts'
import { commandRowOf, shownMenu } from './completions.ts'
import { componentsNamed, unknownSiteRemarks } from './hooked.ts'
import { takesPlace } from './pieces.ts'
import { playbackOf } from './play-shader.ts'
import { type Site, siteId } from './site.ts'
import type { Stage } from './stage.ts'
import { themeOn, themeRemarks } from './theme-calls.ts'

function viewOf(stage: Stage, site: Site): SiteView {
  const isFocused = stage.focus.isOn(site.id)
  const view: SiteView = { offset: site.offset, isFocused, fields: {} }
  const ring = isFocused ? site.ringControl?.path : undefined
  if (ring !== undefined) view.ring = ring
  const hover = stage.pointer.hoverIn(site)
  if (hover?.path !== undefined) view.hover = hover.path
  if (hover?.isOnScrollBar) view.isScrollBarHovered = true
  if (stage.pointer.selection?.site === site) view.selection = stage.pointer.selection.cells
  for (const control of site.controls) {
    if (!isA(control, 'Input') && !isA(control, 'Select')) continue
    const field = site.fieldOf(control)
    view.fields[control.path] = field.type === 'Select' && ring !== control.path ? { ...field, isOpen: false } : field
  }
  return view
}

export function siteFrame(stage: Stage, site: Site): SiteFrame {
  const { id, request, body, tree, plugins, fault } = site
  const sources = site.answer?.drawing.sources ?? {}
  const { component, requestId, seat, title, backgroundColor } = request
  const { region } = SITES[component]
  const props = site.answer?.props ?? request.props
  const view = viewOf(stage, site)
  return {
    id,
    component,
    requestId,
    region,
    seat,
    title,
    backgroundColor,
    plugins,
    props,
    body,
    tree,
    sources,
    fault,
    view,
    ...playbackOf(stage, site),
  }
}

function isLit(stage: Stage, { kind, id }: Mark): boolean {
  const { question } = stage.notices
  if (kind === 'option') return !question?.typed && question?.options[question.highlighted] === id
  if (kind === 'submit') return question?.highlighted === question?.options.length
  const ring = stage.focus.site?.ring
  const hovered = stage.pointer.hover?.mark
  if (hovered?.kind === kind && hovered.id === id) return true
  return ring?.kind === kind && (ring.kind !== 'tab' || ring.id === id)
}

/** The sites that can be seen: the terminal's full seat covers the rest, and a collapsed band shows nothing. */
export function visibleSites(stage: Stage): Site[] {
  const { pane: paneSite, band: bandSite } = stage.sites
  if (stage.isTerminal && paneSite?.request.seat === 'full') return [paneSite]
  const isPlaced = (site: Site): boolean => !stage.isTerminal || !stage.notices.question || !isUnderPrompt(site)
  return stage.sites.shown.filter(
    site => takesPlace(site) && isPlaced(site) && !(site === bandSite && stage.window.isBandCollapsed),
  )
}

const isUnderPrompt = ({ request }: Site): boolean => ['footer', 'prompt'].includes(SITES[request.component].region)

export const tabsOf = ({ panes }: Stage): PaneTab[] =>
  panes.placed.map(pane => {
    const { id, title = id } = pane.args
    return { id, title, plugin: pane.plugin, isShown: pane === panes.shown }
  })

function promptView(stage: Stage): PromptView {
  const { text, draft, ghost, decorations, lit, refusal } = stage.prompt
  const menu = shownMenu(stage).map(row => {
    const { label, description, command } = row
    return { label, description, isLit: row === lit, site: command && siteId(commandRowOf(command)) }
  })
  return {
    text,
    isFocused: stage.focus.isAtPrompt && !stage.notices.question,
    ...(draft.cursor < text.length && { cursor: draft.cursor }),
    ...(ghost !== undefined && { ghost }),
    ...(decorations.length > 0 && { decorations }),
    ...(menu.length > 0 && { menu }),
    ...(refusal !== undefined && { refusal }),
  }
}

export function composeFrame(stage: Stage, sites = visibleSites(stage)): Frame {
  const { surface, scrollModel, device } = stage
  const { size: window, paneColumns, screen } = stage.window
  const asked = stage.notices.question
  const unraised = componentsNamed(stage.mods.runtime.registrations).flatMap(each => siteRemark(surface, each) ?? [])
  const toasts = stage.panes.shown?.args.holdToasts ? [] : stage.notices.toasts
  return {
    surface,
    theme: stage.options.theme,
    ...themeOn(stage),
    window,
    paneColumns,
    scrollModel,
    device,
    sites: sites.map(site => siteFrame(stage, site)),
    tabs: tabsOf(stage),
    isBandCollapsed: stage.window.isBandCollapsed && stage.sites.band !== undefined,
    toasts: toasts.map(({ plugin, text, place }) => ({ plugin, text, ...(place && { place }) })),
    status: stage.notices.status,
    ...(asked && {
      question: {
        plugin: asked.plugin,
        text: asked.text,
        options: asked.options,
        highlighted: asked.highlighted,
        typed: asked.typed,
        ticked: asked.ticked,
      },
    }),
    prompt: promptView(stage),
    remarks: [
      ...new Set([
        ...unraised,
        ...unknownSiteRemarks(stage.mods.runtime.registrations),
        ...themeRemarks(stage),
        ...stage.report.remarks,
      ]),
    ],
    ...(screen && { screen: { ...screen, marks: screen.marks.map(mark => ({ ...mark, isLit: isLit(stage, mark) })) } }),
  }
}
