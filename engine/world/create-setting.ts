import { basename, resolve } from 'node:path'
import { type Grant, grantsOf } from '../protocol/grants.ts'
import { SAMPLE_TRANSCRIPT } from '../protocol/story.ts'
import { openTranscript, type Transcript } from '../transcript/open-transcript.ts'
import { mintUuid } from '../transcript/plain-lines.ts'
import { Clock } from './clock.ts'
import { Effects } from './effects.ts'
import { Environment } from './environment.ts'
import { isWithin } from './files/file-tree.ts'
import { Fixtures } from './fixtures/fixtures.ts'
import { sampleTranscript, sampleUsage } from './sample/conversation.ts'
import { transcriptPathOf } from './sample/home.ts'
import { SAMPLE_PATH } from './sample/project.ts'
import { DEFAULT_MODEL, DEFAULT_NOW, HOME, type Setting } from './setting.ts'
import type { WorldOptions } from './world-contract.ts'

const DEFAULT_ENV = { HOME, USER: 'dev', SHELL: '/bin/bash', PATH: '/usr/local/bin:/usr/bin:/bin', LANG: 'en_US.UTF-8' }

/** A real folder is shown at a made-up path, so that a snapshot is the same on every machine. */
export const shownFolder = (real: string): string => `${HOME}/${basename(resolve(real)) || 'project'}`

/** For the apps, as mod authors report them. A phone joins a session that the terminal runs. */
const ENTRY_POINTS = { terminal: 'cli', desktop: 'claude-desktop', vscode: 'claude-vscode', mobile: 'cli' }

/** A real file can be had only from inside the project. */
function grantsFor(event: string, summary: string, cwd: string): Grant[] {
  if (event.startsWith('fs.')) return isWithin(summary, cwd) ? ['cwd'] : []
  return event.startsWith('process.') ? ['cwd', 'process'] : event === 'http.fetch' ? ['net'] : []
}

export function createSetting(options: WorldOptions): { setting: Setting; transcript: Transcript | undefined } {
  const { story, onLog } = options
  const isSample = story.transcript === SAMPLE_TRANSCRIPT
  const recording = story.transcript === undefined || isSample ? undefined : openTranscript(story.transcript)
  const given = story.world ?? {}
  // A recording never falls back to the real thing.
  const grants = given.recorded ? undefined : options.grants
  const startedAt = given.now === undefined ? (recording?.startedAt ?? Date.parse(DEFAULT_NOW)) : Date.parse(given.now)
  const folder = grants?.cwd === undefined ? given.recorded?.cwd : shownFolder(grants.cwd)
  const cwd = recording?.cwd ?? folder ?? SAMPLE_PATH
  const sessionId = recording?.sessionId ?? mintUuid('session')
  const fixtures = new Fixtures(given)
  const setting: Setting = {
    options,
    fixture: isSample ? { ...given, usage: { ...sampleUsage(startedAt), ...given.usage } } : given,
    fixtures,
    env: new Environment({
      ...DEFAULT_ENV,
      PWD: cwd,
      CLAUDE_CODE_ENTRYPOINT: ENTRY_POINTS[options.surface],
      ...given.env,
    }),
    soughtPaths: new Set(),
    onWorldStep: [],
    clock: new Clock(startedAt),
    effects: new Effects(grants),
    cwd,
    sessionId,
    transcriptPath: transcriptPathOf(cwd, sessionId),
    model: recording?.model ?? DEFAULT_MODEL,
    startedAt,
    isSampleProject:
      folder === undefined && (isSample || given.project === 'sample' || (!recording && given.files === undefined)),
    log: (category, level, text) => onLog({ type: 'debug', category, level, text }),
    missing({ event, place }, summary, world, more) {
      const needs = grantsFor(event, summary, cwd)
      const recordWith = needs.length > 0 && { recordWith: [...needs, ...grantsOf(given.recorded)] }
      const entry = {
        type: 'missing-fixture',
        event,
        summary,
        world,
        ...(place && { place }),
        ...more,
        ...recordWith,
      } as const
      if (fixtures.noteUnanswered(entry)) onLog(entry)
    },
  }
  return { setting, transcript: isSample ? sampleTranscript({ cwd, startedAt, model: setting.model }) : recording }
}
