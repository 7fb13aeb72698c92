import { startHost } from '../../../engine/host/start-host.ts'
import { auditMod } from '../../audit/audit-mod.ts'
import type { Finding } from '../../audit/finding.ts'
import type { AuditReport } from '../../wire/reports.ts'
import type { Timeline } from '../../wire/timeline.ts'
import type { OnShow } from './answer-request.ts'
import { actionOf, isResize } from './timeline.ts'

/** A finding's steps take the place of the story's, as if the person had done them on its surface. */
const timelineOf = ({ steps, surface, settings: { world } }: Finding): Timeline => ({
  kept: 0,
  actions: steps.map(step => actionOf([{ on: surface, ...step }])),
  waited: 0,
  startSizes: steps.some(isResize) ? {} : undefined,
  world,
})

export async function audit(
  { mod, stories, page, project, signal }: OnShow,
  onProgress: (done: number, total: number) => void,
): Promise<AuditReport> {
  // In a process of its own, because a mod may hang at some width.
  const host = startHost()
  const options = { host, mod, stories, measure: page.measure, grants: project.grants, signal, onProgress }
  const { findings, coverage = [] } = await auditMod({ ...options, isCounting: true }).finally(() => host.close())
  return {
    coverage,
    findings: findings.map(finding => {
      const { world: _, ...settings } = finding.settings
      return { ...finding, settings, timeline: timelineOf(finding) }
    }),
  }
}
