import { findByKey } from '../sites/find-element.ts'
import { validateTree } from '../validator/validate-tree.ts'
import type { Denial } from './scrolling.ts'
import { addressOf } from './site.ts'
import type { Stage } from './stage.ts'

type BlitArgs = { requestId: string; key: string; cells?: string; source?: unknown; columns?: number; rows?: number }

/** `$.ui.blit`: a Raster's next cells or an Image's next source, which stand until the site's hooks draw again. */
export function blit(stage: Stage, plugin: string, args: BlitArgs): Denial {
  const { requestId, key, cells, source } = args
  const site = stage.sites.all.find(each => each.request.requestId === requestId && findByKey(each.tree, key))
  const node = findByKey(site?.tree, key)?.node
  const isRaster = node?.type === 'Raster' && node.raster.plugin === plugin
  const isImage = node?.type === 'Image' && node.image.plugin === plugin
  if (!site || !(isRaster || isImage)) return { deny: `${plugin} has no Raster or Image "${key}" in "${requestId}"` }

  const { columns, rows } = node.props
  if ((args.columns ?? columns) !== columns || (args.rows ?? rows) !== rows) {
    return { deny: `"${key}" is ${columns} by ${rows} cells, and a blit cannot resize it` }
  }
  const change = isRaster ? { cells } : { source }
  const context = { surface: stage.surface, component: site.request.component, plugin }
  const checked = validateTree({ ...node, props: { ...node.props, ...change } }, context)
  if ('refusal' in checked) return { deny: checked.refusal.reason }
  if (isImage && stage.isTerminal && !stage.device.graphics) return { deny: `"${key}" draws its alt in this terminal` }
  site.blits.set(addressOf({ plugin, key }), change)
  site.needs ??= 'fill'
  return {}
}
