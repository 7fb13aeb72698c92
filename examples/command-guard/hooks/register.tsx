import { atom, read, update } from 'claude-code'
import type { Register } from 'claude-code'

const RULES = [
  {
    pattern: /\bgit\s+push\b.*\s(--force|-f)(\s|$)/,
    advice: 'Use --force-with-lease, which keeps work that you have not seen.',
  },
  { pattern: /\bgit\s+reset\s+--hard\b/, advice: 'Use git stash, which can be undone.' },
  { pattern: /\brm\s+-\w*r\w*\s+(\/|~\/?)(\s|$)/, advice: 'Name the folder to remove.' },
]

const stoppedAtom = atom(
  { plugin: 'command-guard', key: 'stopped' } as const,
  null as { command: string; advice: string } | null,
)

export const register: Register = on => {
  on('tool.call', { tool: 'Bash' }, async ($, e, next) => {
    const rule = RULES.find(({ pattern }) => pattern.test(e.command))
    if (!rule) return next(e)
    // A control character in a tree makes Claude Code refuse all of it.
    await update($, stoppedAtom, () => ({
      command: e.command.replace(/\p{Cc}+/gu, ' ').slice(0, 200),
      advice: rule.advice,
    }))
    return { deny: rule.advice }
    // Claude Code skips a hook that throws, so without this a broken guard would allow everything.
  }).catch(($, e, next) => (next.called ? next(e) : { deny: 'command-guard failed, so the command was not run.' }))

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    const stopped = await read($, stoppedAtom)
    if (!stopped) return next(e)
    const { Box, Button, Text } = $.ui.resolve(e)
    return (
      <Box flexDirection="column" alignItems="flex-start">
        <Text>
          <Text bold color="error">
            Stopped
          </Text>{' '}
          <Text mono>{stopped.command}</Text>
        </Text>
        <Text dimColor>{stopped.advice}</Text>
        <Button key="dismiss" label="Dismiss" onPress={() => update($, stoppedAtom, () => null)} />
      </Box>
    )
  })
}

/** `modstage test` runs these. Claude Code ignores the export. */
export const tests = [
  { input: { command: 'git push --force origin main' }, expect: 'block', pattern: /force-with-lease/ },
  { input: { command: 'git push --force-with-lease' }, expect: 'allow' },
  { input: { command: 'git reset --hard HEAD~3' }, expect: 'block', pattern: /stash/ },
  { input: { command: 'rm -rf ~' }, expect: 'block' },
  { input: { command: 'rm -rf build' }, expect: 'allow' },
]
