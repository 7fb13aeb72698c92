import { CHECKS } from '../../verify/check.ts'
import type { Command } from '../command.ts'
import { DEBUG_FLAGS } from '../common-flags.ts'
import { openDebugLog } from '../debug-log.ts'
import { choicesFlag, misuse, textFlag } from '../read-flags.ts'

export const command: Command = {
  usage: 'verify [mod]',
  summary: "Check modstage's answers against an installed Claude Code",
  flags: [
    ['--claude <path>', 'The Claude Code executable to compare with; it needs no account'],
    ['--sessions', 'Also play whole stories in the real engine, with the mod itself'],
    ['--story <text>', 'With --sessions: only the stories whose names hold this'],
    ['--skip <checks>', `Leave out some checks: ${CHECKS.join(', ')} (comma-separated)`],
    ...DEBUG_FLAGS,
  ],
  examples: ['modstage verify --claude "$(which claude)"', 'modstage verify mods --claude ./claude --skip terminal'],
  async run([path = '.'], flags) {
    const claude = textFlag(flags, 'claude')
    if (!claude)
      throw misuse('verify needs --claude PATH', 'Name the build to compare with: --claude "$(which claude)".')
    const skipped = choicesFlag(flags, 'skip', CHECKS) ?? []
    const checks = [
      ...CHECKS.filter(check => !skipped.includes(check)),
      ...(flags.sessions ? (['sessions'] as const) : []),
    ]
    if (checks.length === 0) throw misuse('--skip leaves nothing to check', 'Keep at least one check.')
    const { verify } = await import('../../verify/verify.ts')
    return verify({ path, claude, checks, story: textFlag(flags, 'story'), onLog: openDebugLog(flags) })
  },
}
