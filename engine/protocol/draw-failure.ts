import type { Component } from './component.ts'
import type { Fault } from './fault.ts'
import type { SiteMetrics } from './metrics.ts'

export const thrownReason = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** What a renderer reports for a tree that it threw on. */
export const failedMetrics = (threw: string): SiteMetrics => ({ contentRows: 0, boxes: [], threw })

/** A tree that passed validation, and that a renderer then threw on. With no plugin, the tree was our own. */
export function drawFailure(
  { plugins, component }: { plugins: string[]; component: Component },
  reason: string,
): Fault {
  const plugin = plugins.at(-1) ?? 'modstage'
  return {
    kind: 'hook-failed',
    plugin,
    event: 'ui.render',
    component,
    message: `${plugin}: ui.render (${component}) threw while drawn: ${reason}; the engine drew its own`,
    reason,
    fix: 'Draw something simpler here. If Claude Code draws this tree, report it as a bug in modstage.',
  }
}
