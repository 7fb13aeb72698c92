import type { Host } from '../../engine/host/host-contract.ts'
import { startHost } from '../../engine/host/start-host.ts'
import type { Measure } from '../../engine/protocol/metrics.ts'
import { measureTerminal } from '../../renderers/terminal/screen/draw-screen.ts'
import { type Camera, openCamera } from './browser/camera.ts'

/** What it takes to play stories with no page open: a process for the mod, and a way to measure each surface. */
export type Headless = { host: Host; camera: Camera; measure: Measure; close(): Promise<void> }

/** Several may share a camera; whoever opened that closes it. */
export function openHeadless(sharedCamera?: Camera): Headless {
  const host = startHost()
  const camera = sharedCamera ?? openCamera()
  return {
    host,
    camera,
    measure: (site, frame) => (frame.surface === 'terminal' ? measureTerminal : camera.measure)(site, frame),
    close: async () => void (await Promise.all([host.close(), sharedCamera ? undefined : camera.close()])),
  }
}
