import { basename, resolve } from 'node:path'
import { SAMPLE_TRANSCRIPT } from '../protocol/story.ts'
import { openTranscript, type Transcript } from '../transcript/open-transcript.ts'
import { mintUuid } from '../transcript/plain-lines.ts'
import { Clock } from './clock.ts'
import { Effects } from './effects.ts'
import { sampleTranscript, sampleUsage } from './sample/conversation.ts'
import { SAMPLE_NAME } from './sample/project.ts'
import { DEFAULT_MODEL, DEFAULT_NOW, HOME, type Setting } from './setting.ts'
import type { WorldOptions } from './world-contract.ts'

const MAX_MISSING_FIXTURES = 200

export function createSetting(options: WorldOptions): { setting: Setting; transcript: Transcript | undefined } {
  const { story, grants, onLog } = options
  const isSample = story.transcript === SAMPLE_TRANSCRIPT
  const recording = story.transcript === undefined || isSample ? undefined : openTranscript(story.transcript)
  const given = story.world ?? {}
  const startedAt = given.now === undefined ? (recording?.startedAt ?? Date.parse(DEFAULT_NOW)) : Date.parse(given.now)
  // A real folder is shown at a made-up path, so that a snapshot is the same on every machine.
  const cwd =
    recording?.cwd ?? `${HOME}/${grants?.cwd === undefined ? SAMPLE_NAME : basename(resolve(grants.cwd)) || 'project'}`
  const sessionId = recording?.sessionId ?? mintUuid('session')
  const reported = new Set<string>()
  const setting: Setting = {
    options,
    fixture: isSample ? { ...given, usage: { ...sampleUsage(startedAt), ...given.usage } } : given,
    clock: new Clock(startedAt),
    effects: new Effects(grants),
    cwd,
    sessionId,
    transcriptPath: `${HOME}/.claude/projects/${cwd.replace(/\W/g, '-')}/${sessionId.replace(/[^\w-]/g, '-')}.jsonl`,
    model: recording?.model ?? DEFAULT_MODEL,
    startedAt,
    isSampleProject: grants?.cwd === undefined && (isSample || (!recording && given.files === undefined)),
    log: (category, level, text) => onLog({ type: 'debug', category, level, text }),
    missing(event, summary, world) {
      const key = `${event} ${summary}`
      if (reported.has(key) || reported.size >= MAX_MISSING_FIXTURES) return
      reported.add(key)
      onLog({ type: 'missing-fixture', event, summary, world })
    },
  }
  return { setting, transcript: isSample ? sampleTranscript({ cwd, startedAt, model: setting.model }) : recording }
}
