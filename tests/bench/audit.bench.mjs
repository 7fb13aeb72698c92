// The snapshot benchmark's dashboard through the built CLI, start-up included: the cost of a frame in each command.
import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { writeMod } from './snapshots.bench.mjs'
import { timeNode } from './time-process.mjs'

const CLI = fileURLToPath(new URL('../../bin/modstage.js', import.meta.url))
const SNAPSHOTS = 150

export default async () => {
  const mod = writeMod(mkdtempSync(join(tmpdir(), 'modstage-bench-')), SNAPSHOTS)
  try {
    await timeNode([CLI, 'snap', mod, '--workers', '1', '--update'])
    const snap = await timeNode([CLI, 'snap', mod, '--workers', '1', '--pixels', 'require'])
    const started = performance.now()
    const { stdout } = await promisify(execFile)(process.execPath, [CLI, 'audit', mod, '--no-explore'])
    // Only frames that were laid out count. Those that were skipped as repeats add to the time and not to the count.
    const frames = Number(/([\d,]+) frames/.exec(stdout)[1].replaceAll(',', ''))
    const [ours, peer] = [(performance.now() - started) / frames, (1000 * snap.seconds) / SNAPSHOTS]
    const name = 'An audited graphical frame, against a snapshot'
    return [{ name, ours, peer, unit: 'ms', ratio: ours / peer, target: '≤ 0.5', isMet: ours / peer <= 0.5 }]
  } finally {
    rmSync(mod, { recursive: true, force: true })
  }
}
