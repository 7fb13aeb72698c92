import { readText, screenText } from '../../app/verify/claude/emulator.ts'
import type { Rect } from '../../engine/protocol/geometry.ts'
import type { Render, Site, WatchedMod } from './watched-mod.ts'

function paneBody(mod: WatchedMod, { props }: Render): Rect | undefined {
  const rows = screenText(mod.screen)
  const columns = props.bodyColumns
  if (props.placement !== 'inline') {
    const isOpen = rows[0]?.includes('✕')
    return isOpen ? { left: mod.screen.cols - columns, top: 1, columns, rows: props.scroll.bodyRows } : undefined
  }
  const upper = rows.findLastIndex(row => row.startsWith('╭') && row.includes('✕'))
  const lower = rows.findLastIndex(row => row.startsWith('╰'))
  if (upper < 0 || lower < upper) return undefined
  const isOpenById = new Map(
    mod.heard().flatMap(({ event, id }) => (/^ui\.(open|close)$/.test(event) ? [[id, event === 'ui.open']] : [])),
  )
  const hasTabs = [...isOpenById.values()].filter(Boolean).length > 1
  const top = upper + 1 + Number(hasTabs)
  return { left: 2, top, columns, rows: lower - top }
}

function bandBody({ screen }: WatchedMod, { props }: Render): Rect | undefined {
  const rows = screenText(screen)
  const top = rows.findLastIndex((_, row) => readText(screen, row, props.bodyColumns + 1).startsWith('[-]'))
  if (top < 0) return undefined
  // Under the band are its counter when it scrolls, a row for notices, the prompt's rule and the prompt.
  const notices = rows.findLastIndex(row => row.startsWith('❯')) - 2
  const hasCounter = /^\s*[↑↓] \d+ /.test(rows[notices - 1] ?? '')
  return { left: 0, top, columns: props.bodyColumns, rows: notices - top - Number(hasCounter) }
}

/** Where a site's body is on the real screen, going by the marks that Claude Code draws round it. */
export function siteBody(mod: WatchedMod, site: Site): Rect | undefined {
  const render = mod.lastRender(site)
  return render && (site === 'Pane' ? paneBody(mod, render) : bandBody(mod, render))
}
