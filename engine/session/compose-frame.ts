import type { Frame, Mark, SiteFrame, SiteView } from '../protocol/frame.ts'
import { siteRemark, SITES } from '../catalog/sites.ts'
import { isA } from '../sites/controls.ts'
import { componentsNamed, unknownSiteRemarks } from './hooked.ts'
import { takesPlace } from './pieces.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'

function viewOf(stage: Stage, site: Site): SiteView {
  const isFocused = stage.holdsKeys(site.id)
  const view: SiteView = { offset: site.offset, isFocused, fields: {} }
  const ring = isFocused ? site.ringControl?.path : undefined
  if (ring !== undefined) view.ring = ring
  if (stage.hover?.site === site) {
    if (stage.hover.path !== undefined) view.hover = stage.hover.path
    if (stage.hover.isOnScrollBar) view.isScrollBarHovered = true
  }
  if (stage.selection?.site === site) view.selection = stage.selection.cells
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
  }
}

function isLit(stage: Stage, { kind, id }: Mark): boolean {
  const [question] = stage.questions
  if (kind === 'option') return !question?.typed && question?.options[question.highlighted] === id
  if (kind === 'submit') return question?.highlighted === question?.options.length
  const ring = stage.focusedSite?.ring
  const hovered = stage.hover?.mark
  if (hovered?.kind === kind && hovered.id === id) return true
  return ring?.kind === kind && (ring.kind !== 'tab' || ring.id === id)
}

/** The sites that can be seen: the terminal's full seat covers the rest, and a collapsed band shows nothing. */
export function visibleSites(stage: Stage): Site[] {
  const { paneSite, bandSite } = stage
  if (stage.isTerminal && paneSite?.request.seat === 'full') return [paneSite]
  const isPlaced = (site: Site): boolean => !stage.isTerminal || !stage.questions[0] || !isUnderPrompt(site)
  return stage.shown.filter(site => takesPlace(site) && isPlaced(site) && !(site === bandSite && stage.isBandCollapsed))
}

const isUnderPrompt = ({ request }: Site): boolean => ['footer', 'prompt'].includes(SITES[request.component].region)

export function composeFrame(stage: Stage, sites = visibleSites(stage)): Frame {
  const { surface, theme, window, paneColumns, scrollModel, device, screen } = stage
  const [asked] = stage.questions
  const unraised = componentsNamed(stage.runtime.registrations).flatMap(each => siteRemark(surface, each) ?? [])
  const toasts = stage.shownPane?.args.holdToasts ? [] : stage.toasts
  return {
    surface,
    theme,
    window,
    paneColumns,
    scrollModel,
    device,
    sites: sites.map(site => siteFrame(stage, site)),
    tabs: stage.placedPanes.map(({ plugin, args: { id, title = id } }) => ({
      id,
      title,
      plugin,
      isShown: id === stage.shownPaneId,
    })),
    isBandCollapsed: stage.isBandCollapsed && stage.bandSite !== undefined,
    toasts: toasts.map(({ plugin, text, place }) => ({ plugin, text, ...(place && { place }) })),
    status: Array.from(stage.status, ([plugin, text]) => ({ plugin, text })),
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
    prompt: { text: stage.draft, isFocused: !stage.holder && !asked },
    remarks: [...new Set([...unraised, ...unknownSiteRemarks(stage.runtime.registrations), ...stage.remarks])],
    ...(screen && { screen: { ...screen, marks: screen.marks.map(mark => ({ ...mark, isLit: isLit(stage, mark) })) } }),
  }
}
