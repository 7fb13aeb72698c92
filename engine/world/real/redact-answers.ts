import { isUtf8 } from 'node:buffer'
import { posix } from 'node:path'
import type {
  FileFixture,
  HttpFixture,
  HttpReply,
  ProcessFixture,
  ProcessReply,
  RecordedWorld,
} from '../../protocol/world-fixture.ts'
import { findSecrets } from '../redaction/find-secrets.ts'
import type { Redactor } from '../redaction/redactor.ts'

const CREDENTIAL_HEADERS = /^(set-cookie2?|(proxy-)?authorization|authentication-info)$/

/** Takes the secrets, addresses and home paths out of real answers. */
export class AnswerRedactor {
  /** The files that hold a secret among bytes that cannot be rewritten. Only their sizes are kept. */
  readonly leftOut = new Set<string>()
  readonly #redactor: Redactor
  readonly #hide: (text: string) => string

  /** `hide` takes out the values that are known to be secret, whatever they look like. */
  constructor(redactor: Redactor, hide: (text: string) => string) {
    this.#redactor = redactor
    this.#hide = hide
  }

  /** A secret may be named only after it has stood somewhere alone, so everything is gone through twice. */
  redact(answers: RecordedWorld): RecordedWorld {
    return this.#once(this.#once(answers))
  }

  #once({ cwd, files, process, http }: RecordedWorld): RecordedWorld {
    const entries = Object.entries(files ?? {}).map(([name, content]) => [this.#text(name), this.#file(name, content)])
    return {
      ...(cwd !== undefined && { cwd }),
      ...(files && { files: Object.fromEntries(entries) }),
      ...(process && { process: process.map(each => this.#process(each)) }),
      ...(http && { http: http.map(each => this.#http(each)) }),
    }
  }

  readonly #text = (text: string): string => this.#redactor.text(this.#hide(text))

  /** What `pass show` prints, or a file named `token` holds, is one word with nothing beside it to say what it is. */
  #content(text: string, source: string): string {
    return this.#text(
      text.replace(/^(\s*)(\S+)(?=\s*$)/, (_, gap: string, word: string) => gap + this.#redactor.lone(word, source)),
    )
  }

  #file(name: string, content: FileFixture): FileFixture {
    if (typeof content === 'string') return this.#content(content, posix.basename(name))
    if (content && 'link' in content) return { link: this.#text(content.link) }
    if (!content || !('base64' in content)) return content
    const bytes = Buffer.from(content.base64, 'base64')
    if (isUtf8(bytes) && !bytes.includes(0)) return this.#file(name, bytes.toString())
    const encoding = bytes.toString('hex', 0, 2) === 'fffe' ? 'utf16le' : bytes.includes(0) ? undefined : 'latin1'
    if (encoding) return { base64: Buffer.from(this.#text(bytes.toString(encoding)), encoding).toString('base64') }
    const legible = bytes.toString('latin1')
    const hasSecret = (text: string): boolean => this.#hide(text) !== text || findSecrets(text).length > 0
    if (![legible.replaceAll('\0', '\n'), legible.replaceAll('\0', '')].some(hasSecret)) return content
    this.leftOut.add(name)
    return { size: bytes.length }
  }

  #process({ argv, cwd, ...answer }: ProcessFixture): ProcessFixture {
    const reply = <Reply extends ProcessReply>(given: Reply): Reply => ({
      ...given,
      ...(typeof given.stdout === 'string' && { stdout: this.#content(given.stdout, argv.join(' ')) }),
      ...(given.stderr !== undefined && { stderr: this.#text(given.stderr) }),
    })
    return {
      argv: this.#redactor.commandLine(argv.map(this.#hide)),
      ...(cwd !== undefined && { cwd: this.#text(cwd) }),
      ...reply(answer),
      ...(answer.replies && { replies: answer.replies.map(reply) }),
    }
  }

  #http({ url, ...answer }: HttpFixture): HttpFixture {
    const header = ([name, value]: [string, string]) => [
      name,
      CREDENTIAL_HEADERS.test(name) ? this.#redactor.secret(value) : this.#redactor.value(this.#hide(value), name),
    ]
    const reply = <Reply extends HttpReply>(given: Reply): Reply => ({
      ...given,
      ...(given.headers && { headers: Object.fromEntries(Object.entries(given.headers).map(header)) }),
      ...(typeof given.body === 'string' && {
        body: this.#content(given.body, posix.basename(url.replace(/\?.*/, ''))),
      }),
    })
    return { url: this.#text(url), ...reply(answer), ...(answer.replies && { replies: answer.replies.map(reply) }) }
  }
}
