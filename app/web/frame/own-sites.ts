import type { Region } from '../../../engine/protocol/component.ts'
import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'

const ORDER: Region[] = ['pane', 'transcript', 'backdrop', 'dialog', 'band', 'beside-prompt', 'prompt', 'footer']
const MOST_ROWS = { alone: 4, besidePane: 1 }

export const isOwn = (site: SiteFrame): boolean =>
  site.plugins.length > 0 || site.fault !== undefined || site.region === 'pane'

/** The sites that the mod drew, top to bottom. Of the transcript's rows, only the newest. */
export function ownSites({ sites }: Frame): SiteFrame[] {
  const own = sites.filter(isOwn)
  const most = own.some(({ region }) => region === 'pane') ? MOST_ROWS.besidePane : MOST_ROWS.alone
  return ORDER.flatMap(region => own.filter(site => site.region === region).slice(region === 'transcript' ? -most : 0))
}

export const showsAnything = (frame: Frame): boolean =>
  frame.sites.some(isOwn) || frame.status.length > 0 || frame.question !== undefined

/** A row of the terminal's `/` menu comes and goes with each key, and must not move a frame away from the pointer. */
export const isInMenu = ({ component }: SiteFrame, { screen }: Frame): boolean =>
  component === 'CommandRow' && screen?.menu !== undefined

/** The prompt holds something: what the person typed, or a mod filled in or suggested. */
export const hasDraft = ({ prompt }: Frame): boolean => Boolean(prompt.text || prompt.ghost)

function overlap(a: Rect, b: Rect): Rect {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)]
  const [right, bottom] = [Math.min(a.left + a.columns, b.left + b.columns), Math.min(a.top + a.rows, b.top + b.rows)]
  return { left, top, columns: right - left, rows: bottom - top }
}

/** The parts of the terminal's screen that hold these sites, and whatever else the mod has put there. */
export function terminalCrops(frame: Frame, sites: SiteFrame[], fold = Infinity): Rect[] {
  const { screen, window } = frame
  const whole = { left: 0, top: 0, columns: window.columns, rows: window.rows }
  const outsideMenu = sites.filter(site => !isInMenu(site, frame))
  const ofSites = outsideMenu.map(({ region, seat, body }) => {
    if (region === 'pane' && seat !== 'inline')
      return overlap(screen?.pane ?? body, { ...whole, rows: body.top + fold })
    if (region === 'transcript') return overlap(body, screen?.transcript ?? whole)
    return (region === 'pane' ? screen?.pane : region === 'band' ? screen?.band : undefined) ?? body
  })
  // A line that runs the width of the screen would shrink everything else, and is mostly blank.
  const narrow = { ...whole, columns: ofSites.length > 0 ? Math.max(...ofSites.map(({ columns }) => columns)) : 80 }
  const lines = [
    frame.toasts.some(({ place }) => place === 'bar') ? screen?.noticeBar : undefined,
    screen?.question,
    screen?.menu,
    hasDraft(frame) ? screen?.prompt : undefined,
    frame.status.length > 0 ? screen?.status : undefined,
  ].flatMap(rect => (rect ? [overlap(rect, narrow)] : []))
  const crops = [...ofSites, ...lines]
    .map(rect => overlap(rect, whole))
    .filter(({ columns, rows }) => columns > 0 && rows > 0)
  return [...new Map(crops.map(crop => [Object.values(crop).join(), crop])).values()]
}
