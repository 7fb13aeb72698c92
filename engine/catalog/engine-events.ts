import * as is from './kinds.ts'

/** What an event lets a hook pass to `next`, and answer. */
export type EventRule = {
  /** Fields that a rewrite must carry on as they came. */
  pins?: string
  /** Fields that a rewrite may leave out, and gets back, but may not change. */
  keeps?: string
  /** What any input must hold, rewritten or not. */
  needs?: is.Shape
  answer?: is.Shape
  /** A string field that stands in for the whole answer. */
  refusal?: string
  /** The effect has happened once `next` resolved, so a refusal after that fails the hook. */
  isFinal?: true
}

const texts = is.optional(is.listOf(is.text))
const decision = { decision: is.oneOf('allow', 'ask', 'deny'), reason: is.optional(is.text) }
const toolAnswer = { answer: { result: is.anything, context: texts }, refusal: 'deny' }
const toolQuestion = { pins: 'tool input', keeps: 'tool_use_id agentId', answer: decision }
const hasText = { text: is.text }
const control = 'plugin element component requestId surface'
const fromClient = 'surface component requestId element module'
const optionalDeny = { deny: is.optional(is.text) }
const configValue = is.kind('a boolean, a string, a number or a list of strings', value =>
  [is.flag, is.text, is.number, is.listOf(is.text)].some(({ fits }) => fits(value)),
)
const blocks = { blocks: is.listOf(is.shaped({ name: is.text, text: is.text })) }
const messages = is.kind('a list of at least one', value => Array.isArray(value) && value.length > 0)
const exitCode = is.kind('a whole number from 0 to 255', code => is.count.fits(code) && (code as number) < 256)

/** The events that the engine raises, as measured on Claude Code with each field changed and left out in turn. */
export const ENGINE_EVENTS: Record<string, EventRule> = {
  'tool.call': { pins: 'tool tool_use_id', keeps: 'agentId', ...toolAnswer },
  'tool.run': { pins: 'tool tool_use_id', keeps: 'agentId', ...toolAnswer },
  'tool.check': toolQuestion,
  'tool.judge': toolQuestion,
  'tool.describe': {
    pins: 'tool',
    keeps: 'provider',
    needs: { description: is.text },
    answer: { description: is.text },
  },
  'tool.offer': { pins: 'tool', keeps: 'for provider agentId', answer: { isOffered: is.flag } },

  'ui.render': { pins: 'surface component requestId', keeps: 'plugin viewport', needs: { props: is.record } },
  'ui.resolve': { pins: 'surface component' },
  'ui.press': { pins: control, answer: { element: is.text } },
  'ui.input': { pins: `${control} kind`, needs: { value: is.text }, answer: { element: is.text, value: is.text } },
  'ui.select': { pins: control, needs: { value: is.text }, answer: { element: is.text, value: is.text } },
  'ui.message': { keeps: fromClient },
  'ui.fault': { keeps: `${fromClient} phase reason` },
  'ui.pointer': {},
  'ui.scroll': {
    keeps: 'component requestId by bodyRows contentRows origin pointer',
    needs: { offset: is.number },
    answer: optionalDeny,
  },
  'ui.focus': { keeps: 'component requestId plugin origin', answer: optionalDeny },
  'ui.key': { keeps: 'key ctrl shift meta component requestId plugin' },
  'ui.tip': {},
  'ui.offer': { keeps: 'kind id', answer: { isShown: is.flag } },

  'agent.offer': {
    pins: 'agent source',
    keeps: 'provider',
    needs: { description: is.text },
    answer: { isOffered: is.flag },
  },
  'agent.spawn': {
    pins: 'tool_use_id parentModel fork',
    keeps: 'provider',
    needs: { prompt: is.text, description: is.text, subagentType: is.text, background: is.flag },
    answer: { model: is.text },
    refusal: 'deny',
  },
  'agent.report': { pins: 'agentId subagentType', needs: hasText, answer: hasText, refusal: 'consumed' },

  'prompt.submit': {
    pins: 'wait origin',
    needs: hasText,
    answer: { text: is.text, context: texts },
    refusal: 'drop',
    isFinal: true,
  },
  'prompt.fill': {
    keeps: 'origin',
    needs: { text: is.text, mode: is.optional(is.oneOf('replace', 'append', 'insert')) },
    answer: { isFilled: is.flag },
  },
  'prompt.suggest': { keeps: 'origin', needs: hasText, answer: { isShown: is.flag } },
  'prompt.edit': { keeps: 'origin', answer: { text: is.text, cursor: is.count } },
  'prompt.change': {},
  'prompt.autocomplete': { answer: { suggestions: is.list } },
  'prompt.section': { pins: 'name', needs: { text: is.nullable(is.text) }, answer: { text: is.nullable(is.text) } },
  'prompt.context': { needs: blocks, answer: blocks },
  'prompt.compose': {
    pins: 'outputStyle',
    keeps: 'model',
    needs: { promptModel: is.text, surfaces: is.list, tools: is.list, traits: is.list },
    answer: { sections: is.listOf(is.shaped({ id: is.text, text: is.text, scope: is.oneOf('shared', 'session') })) },
  },
  'prompt.attachment': { pins: 'type', keeps: 'origin', needs: hasText, answer: { text: is.nullable(is.text) } },
  'prompt.mention': {
    keeps: 'mention',
    needs: { path: is.text },
    answer: { type: is.nullable(is.text) },
    refusal: 'deny',
  },

  'command.run': {
    pins: 'command origin',
    keeps: 'presentation',
    needs: { args: is.text },
    answer: { text: is.optional(is.text), context: texts, exitCode: is.optional(exitCode) },
  },
  'command.describe': {
    pins: 'command immediate',
    keeps: 'provider',
    needs: { description: is.text, isHidden: is.flag },
    answer: { description: is.text, isHidden: is.flag },
  },
  'config.set': {
    pins: 'key',
    keeps: 'previous provider origin',
    needs: { value: configValue },
    answer: { value: configValue },
    refusal: 'deny',
  },
  'config.describe': {
    pins: 'key',
    keeps: 'provider',
    needs: { label: is.filledText, isHidden: is.flag },
    answer: { label: is.filledText, isHidden: is.flag },
  },
  'skill.prompt': { pins: 'skill', needs: hasText, answer: hasText },
  'attribution.text': { pins: 'kind', needs: hasText, answer: hasText },

  'vcs.detect': {},
  'vcs.diff': {},
  'vcs.isolate': {},
  'vcs.list': {},
  'vcs.status': {},
  'vcs.release': {},

  'session.start': { needs: { cwd: is.text }, answer: { cwd: is.text } },
  'session.receive': { pins: 'origin', keeps: 'event agentId', needs: hasText, answer: hasText, refusal: 'consumed' },
  'session.append': {
    keeps: 'door origin uuid agentId',
    answer: { message: is.record, uuid: is.text },
    refusal: 'deny',
  },
  'session.send': { pins: 'origin', needs: { to: is.text, text: is.text }, answer: { isDelivered: is.flag } },
  'session.compact': { keeps: 'trigger', needs: { messages }, answer: { messages }, refusal: 'skip' },
  'session.load': { answer: { id: is.text }, refusal: 'skip' },
  'session.attach': { pins: 'surface clientId', answer: { clientId: is.text } },
  'session.detach': { pins: 'surface clientId reason', answer: { clientId: is.text } },
  'session.measure': { pins: 'context rateLimits changed', answer: { changed: is.list } },
  'session.stop': { pins: 'isTurnRunning', keeps: 'source', answer: { isTurnRunning: is.flag } },
  'session.state': { pins: 'status', answer: { status: is.text } },
  'session.end': { pins: 'reason sessionId resume', answer: { sessionId: is.text } },

  'turn.start': { keeps: 'agentId', needs: { turnId: is.text }, answer: { turnId: is.text } },
  'turn.step': {
    pins: 'turnId index messageCount',
    keeps: 'agentId',
    answer: { turnId: is.text, index: is.number, answer: is.text, toolUses: is.list },
  },
  'turn.complete': { keeps: 'agentId', needs: { answer: is.text }, answer: hasText },

  'plugin.register': { answer: { allow: is.oneOf(true) }, refusal: 'refuse' },
  'engine.create': {},
}

export const CLASSIC_EVENTS = `ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged
  InstructionsLoaded Interrupt MessageDisplay Notification PermissionDenied PermissionRequest PostCompact PostModelSwitch
  PostToolBatch PostToolUse PostToolUseFailure PreCompact PreModelSwitch PreSkillShellCommand PreToolUse SessionEnd
  SessionStart Setup Stop StopFailure SubagentStart SubagentStop TaskCompleted TaskCreated TeammateIdle
  UserPromptExpansion UserPromptSubmit WorktreeCreate WorktreeRemove`.split(/\s+/)

const note = is.optional(is.text)

export const CLASSIC_RULE: EventRule = {
  keeps: 'hook_event_name',
  answer: { block: note, stopReason: note, sessionTitle: note, deny: note, ask: note, additionalContext: texts },
}

export const STREAMING_EVENTS = new Set(['turn.step', 'process.spawn'])
