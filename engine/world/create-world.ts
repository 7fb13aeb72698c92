import { mergeWorlds } from '../protocol/world-fixture.ts'
import { conversationCalls } from './calls/conversation-calls.ts'
import { fileCalls } from './calls/file-calls.ts'
import { createModel } from './calls/model-calls.ts'
import { networkCalls } from './calls/network-calls.ts'
import { processCalls } from './calls/process-calls.ts'
import { createRegistry } from './player/registry.ts'
import { clockCalls, sessionCalls } from './calls/session-calls.ts'
import { settingsCalls } from './calls/settings-calls.ts'
import { createStore } from './calls/store-calls.ts'
import { toolCalls } from './calls/tool-calls.ts'
import { vcsCalls } from './calls/vcs-calls.ts'
import { Conversation } from './conversation/conversation.ts'
import { createSetting } from './create-setting.ts'
import { createFiles, layFiles } from './files/create-files.ts'
import { misnamedFiles } from './files/misnamed-files.ts'
import { Director } from './player/director.ts'
import { announceNotification, appendNotice, awaitPerson, endSession } from './player/lifecycle.ts'
import { workingRows } from './player/working-rows.ts'
import { plainAnswer, Raiser } from './raiser.ts'
import { Repository } from './programs/git/repository.ts'
import { Briefing } from './stub-model/briefing.ts'
import { Settings } from './settings.ts'
import type { World, WorldOptions } from './world-contract.ts'

/** Throws a `Problem` when the story's transcript or files cannot be used. */
export function createWorld(options: WorldOptions): World {
  const { setting, transcript } = createSetting(options)
  const { clock, effects } = setting
  const files = createFiles(setting)
  const conversation = new Conversation(setting)
  const briefing = new Briefing()
  const parts = { setting, files, conversation, raiser: new Raiser(setting, played => briefing.hear(played)) }
  const repository = setting.isSampleProject ? new Repository(setting, files) : undefined
  const settings = new Settings(setting, files)
  const store = createStore(setting)
  const registry = createRegistry(setting, files, () => parts.raiser.mods?.runtime().registrations ?? [])
  const model = createModel(setting, conversation.ledger)
  const director = new Director(parts, { registry, transcript, briefing, replyTo: model.replyTo })
  const processes = processCalls({ setting, files, repository })
  const network = networkCalls(setting)
  files.addLive(setting.transcriptPath, () => conversation.history.savedText())

  const answers = new Map(
    Object.entries({
      ...clockCalls(setting),
      ...settingsCalls(setting, settings),
      ...fileCalls(setting, files),
      ...network,
      ...sessionCalls(setting, conversation),
      ...vcsCalls(setting, files, repository),
      ...conversationCalls(parts, director, registry),
      ...toolCalls(parts, registry, settings, { ...processes, ...network }),
      ...processes,
      ...store.answers,
      ...registry.answers,
      ...model.answers,
    }),
  )

  return {
    cwd: setting.cwd,
    answer(call) {
      const { input } = call
      const answer = answers.get(call.event)
      return answer ? answer(input, call) : plainAnswer(call.event, input)
    },
    clock,
    sessionId: () => setting.sessionId,
    pending: () => [...effects.inFlight],
    start: mods => director.start(mods),
    restart: plugins => director.restart(plugins),
    end: leaving => endSession(parts, leaving),
    hasEnded: () => conversation.hasEnded,
    awaitPerson: answer => awaitPerson(parts, answer),
    appendNotice: text => appendNotice(parts, text),
    announceNotification: (message, title) => announceNotification(parts, message, title),
    playWaiting: () => director.playWaiting(),
    advance: ms => director.advance(ms),
    command: text => director.command(text),
    prompt: (text, script) => director.prompt(text, script),
    playToTurn: turn => director.playToTurn(turn),
    play: (lines, how) => director.play(lines, how),
    raise: (event, input) => director.raise(event, input),
    async change(fields) {
      setting.fixture = mergeWorlds(setting.fixture, fields)
      setting.fixtures.layOver(fields)
      setting.env.layOver(fields.env)
      layFiles(setting, files, fields.files, true)
      for (const tell of setting.onWorldStep) tell(fields)
      if (fields.now !== undefined) await parts.raiser.moveTo(Date.parse(fields.now))
    },
    setPermission: decision => void (setting.permission = decision),
    commands: registry.commands,
    commandOf: registry.commandOf,
    listCommands: registry.listCommands,
    tools: registry.tools,
    rows: () => conversation.rows.list,
    workingRows: () => workingRows(parts),
    isWorking: () => conversation.isBusy,
    inspect: () => ({
      now: clock.now(),
      store: store.contents(),
      turn: conversation.turn,
      turns: transcript?.countTurns() ?? 0,
      divergences: conversation.divergences,
      soughtPaths: [...setting.soughtPaths],
      ...setting.fixtures.use(unanswered => misnamedFiles(setting, files, unanswered)),
    }),
    close: () => director.stop(),
  }
}
