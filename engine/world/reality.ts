import type { HttpReply, ProcessReply } from '../protocol/world-fixture.ts'
import { RealFolder } from './files/real-folder.ts'
import { EnvironmentSecrets } from './redaction/environment-secrets.ts'
import type { Grants } from './world-contract.ts'

/** What all the worlds that share a set of grants have had to do with the real machine. */
export type Reality = {
  /** `--cwd`. It knows what was read, and what granted writes replaced. */
  folder: RealFolder | undefined
  secrets: EnvironmentSecrets
  /** In the order that they were started. `reply` is what each has come to so far. */
  processes: { argv: string[]; cwd: string | undefined; reply(): ProcessReply }[]
  requests: { method: string; url: string; reply: HttpReply }[]
}

const realities = new WeakMap<Grants['recorded'], Reality>()

export function realityOf({ cwd, recorded }: Grants): Reality {
  let secrets: EnvironmentSecrets | undefined
  const reality = realities.get(recorded) ?? {
    folder: cwd === undefined ? undefined : new RealFolder(cwd),
    get secrets() {
      return (secrets ??= new EnvironmentSecrets(process.env))
    },
    processes: [],
    requests: [],
  }
  realities.set(recorded, reality)
  return reality
}

/** From now on each granted call is made anew, and real files are seen as they are. */
export function startAfresh(recorded: Grants['recorded']): void {
  recorded.clear()
  realities.delete(recorded)
}
