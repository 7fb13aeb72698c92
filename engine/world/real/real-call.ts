import { isFields } from '../../protocol/fields.ts'
import type { RealCall } from '../../protocol/grants.ts'
import { type Command, launchOf, startGranted } from './granted-process.ts'
import { awaitEnd } from './real-process.ts'
import { realRequest, type Request } from './real-request.ts'
import { type Reality, realityOf } from '../reality.ts'
import type { Setting } from '../setting.ts'
import { httpFixtures, processFixtures } from './real-answers.ts'

/** What is done here is no part of the story's own run, and is not shared with it. */
const apart = ({ options: { grants } }: Setting): Reality =>
  grants ? { ...realityOf(grants), processes: [], requests: [] } : realityOf({ allow: [], recorded: new Map() })

/** A process that no fixture answers, as it would be run if it were granted. */
export function realProcess(setting: Setting, command: Command): RealCall {
  const reality = apart(setting)
  const { argv, cwd, env } = launchOf(setting, reality, command, text => text)
  return {
    details: { kind: 'process', argv, cwd, env: env as Record<string, string>, input: command.input ?? '' },
    async perform() {
      const child = await startGranted(setting, reality, { ...command, input: command.input ?? '' }).catch(
        () => undefined,
      )
      if (child) await awaitEnd(child, command.timeoutMs === undefined)
      const process = processFixtures(reality)
      child?.kill('SIGKILL')
      return { process }
    },
  }
}

export function realFetch(setting: Setting, request: Request): RealCall {
  const reality = apart(setting)
  const { method, url, init } = request
  const headers = Object.fromEntries(Object.entries(init.headers ?? {}).map(([name, value]) => [name, String(value)]))
  const body = isFields(init.body) ? `base64: ${String(init.body.base64)}` : String(init.body ?? '')
  return {
    details: { kind: 'request', method, url, headers, body },
    async perform() {
      await realRequest(reality, request)
      return { http: httpFixtures(reality) }
    },
  }
}
