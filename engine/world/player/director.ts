import { Problem } from '../../protocol/problem.ts'
import type { TurnScript } from '../../protocol/step.ts'
import { SAMPLE_TRANSCRIPT } from '../../protocol/story.ts'
import type { Origin } from '../../transcript/entry.ts'
import { readTranscript, type Transcript } from '../../transcript/open-transcript.ts'
import { expandLines, type PlainLine } from '../../transcript/plain-lines.ts'
import { memoryLines } from '../../transcript/read-lines.ts'
import type { Registry } from './registry.ts'
import { MAX_ROWS } from '../conversation/rows.ts'
import type { Briefing } from '../stub-model/briefing.ts'
import type { ModAccess } from '../world-contract.ts'
import { commandLine, runCommand } from './command-player.ts'
import { announceState, startMods } from './lifecycle.ts'
import { loadReel, Player, type Reel } from './player.ts'
import { callLine, pausePoints } from './scripted-turn.ts'
import { createGate, type ReelSource, senderOf, type Parts } from './parts.ts'

/** What Claude Code sends before the first prompt, roughly. */
const EMPTY_CONTEXT_TOKENS = 14_800
/** A mod that answers each turn with a new prompt would otherwise never stop. */
const MAX_CHAINED_PROMPTS = 5
/** An `advance` fires this many timers at their own times, and jumps the rest of the way. */
const MAX_TIMERS = 5000
const REPLY_MS = 1800

export type Cast = {
  registry: Registry
  transcript: Transcript | undefined
  briefing: Briefing
  replyTo(prompt: string): string
}

/** Decides what is played when: the story's transcript, the person's prompts and commands, and those that mods send. */
export class Director {
  readonly #parts: Parts
  readonly #cast: Cast
  readonly #player: Player
  #reel: Reel | undefined
  /** The rest of a turn that a `prompt` step has paused. */
  #paused: Reel | undefined
  #replayedTurns = 0
  #drawnRows = 0
  #activity: 'replaying' | 'acting' | undefined
  #waiting: { text: string; origin: Origin }[] = []

  constructor(parts: Parts, cast: Cast) {
    this.#parts = parts
    this.#cast = cast
    this.#player = new Player(parts)
  }

  async start(mods: ModAccess): Promise<void> {
    const { raiser, setting } = this.#parts
    const { transcript } = this.#cast
    const { story } = setting.options
    raiser.mods = mods
    // A test starts the session itself, if it wants one.
    if (story.test) return
    await this.#act('acting', async () => {
      await startMods(this.#parts)
      await mods.onStarted?.()
    })
    if (!transcript) return
    for (const warning of transcript.warnings) setting.log('replay', 'warn', warning)
    this.#reel = loadReel(transcript, setting.startedAt, { kind: 'recorded' })
    if (story.transcript === SAMPLE_TRANSCRIPT) this.#reel.briefing = this.#cast.briefing
    if (!story.steps?.some(step => 'turn' in step)) await this.#replay(Infinity)
  }

  /** Starts the mods that a reload has just replaced. */
  restart(plugins: string[]): Promise<void> {
    for (const plugin of plugins) this.#cast.registry.forget(plugin)
    const start = (): Promise<void> => startMods(this.#parts, plugins)
    // A mod that sets one of its options is reloaded in the middle of whatever is playing.
    return this.#activity ? start() : this.#act('acting', start)
  }

  async playToTurn(turn: number): Promise<void> {
    const { transcript } = this.#cast
    if (!transcript)
      throw new Problem('The story has no transcript to play.', { fix: "Add transcript: 'sample' to it." })
    if (turn < this.#replayedTurns) {
      throw new Problem(`Turn ${turn} is past: ${this.#replayedTurns} have been played.`, {
        fix: 'Put turn steps in rising order.',
      })
    }
    await this.#replay(turn)
    if (this.#replayedTurns < turn) {
      const fix = `Use a turn from 1 to ${this.#replayedTurns}.`
      throw new Problem(`The transcript has no turn ${turn}.`, { place: { file: transcript.file }, fix })
    }
  }

  async #replay(lastTurn: number): Promise<void> {
    const reel = this.#reel
    await this.#parts.raiser.mods?.settle()
    await this.#act('replaying', async () => {
      await this.#resume()
      while (reel && this.#replayedTurns < lastTurn && (await this.#player.playTurn(reel, this.#drawNewRows)))
        this.#replayedTurns++
    })
  }

  /** Every row goes through `ui.render` before it is dropped, so that one which a hook fails on is never missed. */
  readonly #drawNewRows = (): Promise<void> | undefined => {
    const { conversation, setting } = this.#parts
    if (conversation.rows.added - this.#drawnRows < MAX_ROWS / 2) return undefined
    this.#drawnRows = conversation.rows.added
    setting.options.onChange()
    return this.#parts.raiser.mods?.settle()
  }

  async play(lines: PlainLine[], { isUnheard = false } = {}): Promise<void> {
    if (lines.length === 0) return
    await this.#act('replaying', async () => {
      this.#parts.raiser.isMuted = isUnheard
      try {
        const reel = this.#reelOf(lines, { kind: 'recorded' })
        while (await this.#player.playTurn(reel, this.#drawNewRows));
      } finally {
        this.#parts.raiser.isMuted = false
      }
    })
  }

  raise(event: string, input: Record<string, unknown>): Promise<void> {
    const { raiser, conversation } = this.#parts
    const [, classic] = /^classic\.(?!PreToolUse$)(.+)/.exec(event) ?? []
    const envelope = classic === undefined ? {} : conversation.classic(classic, undefined)
    const core = event === 'tool.check' ? () => ({ decision: this.#parts.setting.permission ?? 'allow' }) : undefined
    return this.#act('acting', () => raiser.play(event, { ...envelope, ...input }, { core }))
  }

  #reelOf(lines: PlainLine[], source: ReelSource, effort?: string): Reel {
    const { conversation, setting } = this.#parts
    const { model, contextTokens = EMPTY_CONTEXT_TOKENS } = conversation.ledger
    const startedAt = setting.clock.now()
    const saved = expandLines(lines, {
      seed: conversation.mintId(),
      startedAt,
      cwd: setting.cwd,
      model,
      effort,
      contextTokens,
    })
    return loadReel(readTranscript(memoryLines(setting.options.story.file ?? 'transcript', saved)), startedAt, source)
  }

  async #improvise(reel: Reel): Promise<void> {
    const { conversation } = this.#parts
    conversation.isImprovised = true
    await this.#player.playTurn(reel).finally(() => (conversation.isImprovised = false))
  }

  async #resume(): Promise<void> {
    const rest = this.#paused
    this.#parts.permission?.open()
    this.#paused = this.#parts.permission = undefined
    if (rest) await this.#improvise(rest)
  }

  async #playPrompt(text: string, script: TurnScript, origin?: Origin): Promise<void> {
    const { reply, pause, effort } = script
    await this.#resume()
    const typedAt = senderOf(this.#parts.setting).origin
    const user = { user: text, origin: origin ?? (typedAt.kind === 'composer' ? undefined : typedAt) }
    const calls = script.calls?.map(call => callLine(call, this.#parts.conversation.mintAgentId())) ?? []
    const lines = [user, ...calls, { assistant: reply ?? this.#cast.replyTo(text), after: REPLY_MS }]
    const onLate = (accepted: string): void => this.enqueue(accepted, typedAt)
    const source: ReelSource = origin ? { kind: 'submitted' } : { kind: 'typed', onLate }
    const reel = { ...this.#reelOf(lines, source, effort), briefing: this.#cast.briefing }
    if (!pause) return this.#improvise(reel)

    const beats = Array.from({ [Symbol.iterator]: () => reel.beats })
    const part = (from: number, to?: number): Reel => ({ ...reel, beats: beats.slice(from, to).values() })
    const [lastCall, stop] = pausePoints(beats, script)
    await this.#improvise(part(0, lastCall))
    // A hook has dropped the prompt.
    if (!this.#parts.conversation.isWorking) return
    if (pause === 'asking') this.#parts.permission = createGate()
    await this.#improvise(part(lastCall, stop))
    this.#paused = part(stop)
  }

  prompt(text: string, script: TurnScript = {}): Promise<void> {
    return this.#act('acting', () => this.#playPrompt(text, script))
  }

  /** A prompt from a mod gets its turn when nothing else is playing. A recording has no room for one. */
  enqueue(text: string, origin: Origin): void {
    const { setting } = this.#parts
    if (this.#activity === 'replaying')
      return setting.log('replay', 'debug', `The recording has no turn for the mod's prompt: ${text}`)
    this.#waiting.push({ text, origin })
  }

  async playWaiting(): Promise<boolean> {
    if (this.#waiting.length === 0) return false
    await this.#act('acting', async () => {})
    return true
  }

  async #playWaiting(): Promise<void> {
    const { raiser, setting } = this.#parts
    await raiser.mods?.rest()
    for (let count = 0, next; count < MAX_CHAINED_PROMPTS && (next = this.#waiting.shift()); count++) {
      await this.#playPrompt(next.text, {}, next.origin)
    }
    if (this.#waiting.splice(0).length === 0) return
    setting.log('world', 'warn', `Stopped after ${MAX_CHAINED_PROMPTS} prompts in a row from a mod.`)
  }

  async command(line: string): Promise<string | undefined> {
    const { registry } = this.#cast
    const { raiser, conversation, setting } = this.#parts
    const found = registry.commandOf(line)
    if (found instanceof Problem) throw found
    const { name: command, args } = found
    const registered = registry.commands().find(({ name }) => name === command)
    const { runningCommands } = conversation
    const sent = commandLine(command, args)
    let isReached: boolean | undefined
    await this.#act('acting', async () => {
      runningCommands.push(sent)
      if (!conversation.isWorking) conversation.promptId = conversation.mintId()
      announceState(this.#parts)
      const running = runCommand(this.#parts, command, args, registered)
      const end = (): void => {
        runningCommands.splice(runningCommands.indexOf(sent), 1)
        announceState(this.#parts)
        setting.options.onChange()
      }
      // However quick a command is, the screen is drawn once as it begins.
      raiser.mods?.startDrawing?.()
      isReached = await raiser.until(() => running)
      if (isReached === undefined) void running.then(end)
      else end()
    })
    return isReached ? command : undefined
  }

  async advance(ms: number): Promise<void> {
    const { setting, raiser } = this.#parts
    const { clock } = setting
    const end = clock.now() + ms
    let fired = 0
    const fire = (): boolean => {
      if (fired > MAX_TIMERS) return false
      if (fired++ < MAX_TIMERS) return clock.fireNext(end) || clock.jumpTo(end)
      setting.log('world', 'warn', `advance fired ${MAX_TIMERS} timers, then jumped the rest of the ${ms} ms.`)
      return clock.jumpTo(end)
    }
    if (fire()) await raiser.mods?.settle(async () => (await this.playWaiting()) || fire())
  }

  /** Ends a replay that is under way at its next line. */
  stop(): void {
    this.#parts.raiser.mods = undefined
    this.#reel?.beats.return?.()
    this.#waiting = []
  }

  async #act(activity: 'replaying' | 'acting', work: () => Promise<unknown>): Promise<void> {
    this.#activity = activity
    try {
      await work()
      if (this.#waiting.length > 0) await this.#playWaiting()
    } finally {
      this.#activity = undefined
      this.#parts.setting.options.onChange()
    }
  }
}
