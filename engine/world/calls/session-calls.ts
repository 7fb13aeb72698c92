import type { TimerKind } from '../../host/host-contract.ts'
import { MODELLED_VERSION } from '../../protocol/surface.ts'
import type { Fields } from '../../protocol/fields.ts'
import { asNumber } from '../../transcript/fields.ts'
import type { Conversation } from '../conversation/conversation.ts'
import { replaceSecrets } from '../redaction/find-secrets.ts'
import { SAMPLE_REMOTE } from '../sample/project.ts'
import { type Answers, asValues, callFailure, type Setting } from '../setting.ts'

export function clockCalls({ clock }: Setting): Answers {
  const wait =
    (kind: TimerKind): Answers[string] =>
    ({ ms }, { signal }) =>
      clock.sleep(asNumber(ms) ?? 0, signal, kind)
  return asValues({
    'clock.now': clock.now,
    'clock.sleep': wait('awaited'),
    'clock.after': wait('background'),
    'clock.every': wait('background'),
  })
}

/** `$.session.*` and `$.agent.*`, which know only what has been played so far. */
export function sessionCalls(setting: Setting, conversation: Conversation): Answers {
  const { cwd } = setting
  const { history, ledger, agents } = conversation

  function messages(args: Fields): unknown {
    if (args.id !== undefined && args.id !== setting.sessionId)
      return { deny: `no session ${String(args.id)} is saved` }
    if (args.agentId === undefined) return history.messages(args)
    const agent = agents.get(String(args.agentId))
    return agent?.history.messages(args) ?? { deny: `no conversation of agent ${String(args.agentId)} in this session` }
  }

  return asValues({
    'session.cwd': () => cwd,
    'session.root': () => cwd,
    'session.id': () => setting.sessionId,
    'session.model': () => ledger.model,
    'session.turns': () => history.userTexts,
    'session.messages': messages,
    'session.usage': ({ breakdown }) => ledger.usage(breakdown !== undefined),
    'session.repo': () =>
      setting.isSampleProject ? { root: cwd, remote: SAMPLE_REMOTE, internal: false, name: null } : null,
    'session.authorize': () => null,
    'session.identity': (_, { plugin }) => ({ deny: `${plugin} is not a managed mod, so it is told no identity` }),
    'session.version': () => ({ version: MODELLED_VERSION, base: MODELLED_VERSION, builtAt: '2026-12-24T01:13:09Z' }),
    'session.info': () => ({
      transcriptPath: setting.transcriptPath,
      ...(conversation.promptId !== undefined && { promptId: conversation.promptId }),
      platform: 'linux',
      isHosted: false,
      isScreenReader: false,
      isWorkspaceRemote: false,
      state: conversation.state,
    }),
    'session.machine': () => ({
      sysname: 'Linux',
      release: '6.8.0',
      machine: 'x86_64',
      packageManagers: ['npm'],
      runtimes: ['node'],
    }),
    'session.redact': ({ text }) => replaceSecrets(String(text), () => '[REDACTED]'),
    'turn.abort': ({ turnId }, call) => {
      if (!conversation.isWorking) throw callFailure(call, String(turnId), 'failed: there is no turn to end')
      setting.log(
        'replay',
        'warn',
        `Turn ${conversation.turn}: the mod aborts it, and it is played to its end all the same.`,
      )
    },
    'agent.list': () => [...agents.values()].map(agent => agent.info()),
    'agent.limits': () => ({ concurrent: 64, depth: 3, isBackgroundEnabled: true }),
  })
}
