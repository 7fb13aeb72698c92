import { isUtf8 } from 'node:buffer'
import { readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { renameFixtureFiles } from '../../engine/protocol/fixture-files.ts'
import type { Story } from '../../engine/protocol/story.ts'
import type { FileFixture, InTurn, RecordedWorld } from '../../engine/protocol/world-fixture.ts'
import { safeName } from '../../engine/wording/safe-name.ts'
import { COMPACT_JSON, compactJson } from '../../engine/world/fixtures/reply.ts'

const MOST_INLINE = { characters: 400, lines: 8 }
const FOLDER_ENDING = '.recorded'

/** JSON that came on one line, laid out on many, if the very same text can be had from that. */
function laidOut(text: string): string | undefined {
  try {
    const wide = JSON.stringify(JSON.parse(text), null, 2) + (text.endsWith('\n') ? '\n' : '')
    return compactJson(wide) === text ? wide : undefined
  } catch {
    return undefined
  }
}

/**
 * The large answers of a story, each in a file of its own beside it. None keeps its real name, which could make it a
 * test, a story or a `.gitignore`.
 */
export class SideFiles {
  readonly folder: string
  readonly contents = new Map<string, string | Buffer>()

  constructor(storyFile: string, storyName: string) {
    this.folder = join(dirname(storyFile), safeName(storyName) + FOLDER_ENDING)
  }

  #add(name: string, content: string | Buffer): string {
    this.contents.set(join(this.folder, name), content)
    return join(this.folder, name)
  }

  #isLarge(text: string): boolean {
    return text.length > MOST_INLINE.characters || text.split('\n').length > MOST_INLINE.lines
  }

  #file(path: string, content: FileFixture): FileFixture {
    if (typeof content === 'string')
      return this.#isLarge(content) ? { file: this.#add(`${safeName(`file ${path}`)}.txt`, content) } : content
    if (!content || !('base64' in content) || !this.#isLarge(content.base64)) return content
    const bytes = Buffer.from(content.base64, 'base64')
    return { file: this.#add(`${safeName(`file ${path}`)}.${isUtf8(bytes) ? 'txt' : 'bin'}`, bytes) }
  }

  #reply<Reply extends InTurn<object>>(reply: Reply, field: 'stdout' | 'body', call: string): Reply {
    if (reply.replies)
      return { ...reply, replies: reply.replies.map((each, index) => this.#reply(each, field, `${call} ${index + 1}`)) }
    const { [field]: text, ...rest } = reply as Record<string, unknown>
    // A byte order mark would be dropped when the file is read.
    if (typeof text !== 'string' || !this.#isLarge(text) || text.startsWith('\ufeff')) return reply
    const wide = laidOut(text)
    return {
      ...rest,
      [`${field}File`]: this.#add(safeName(call) + (wide ? COMPACT_JSON : '.txt'), wide ?? text),
    } as Reply
  }

  /** The answers, with a file's path in place of each large one. */
  setAside({ files, process, http, ...rest }: RecordedWorld): RecordedWorld {
    return {
      ...rest,
      ...(files && {
        files: Object.fromEntries(Object.entries(files).map(([path, content]) => [path, this.#file(path, content)])),
      }),
      ...(process && {
        process: process.map(each => this.#reply(each, 'stdout', JSON.stringify([each.argv, each.cwd ?? '']))),
      }),
      ...(http && { http: http.map(each => this.#reply(each, 'body', `${each.method} ${each.url}`)) }),
    }
  }

  /** Another story's files go when it is recorded again, so a story that was made from it has copies. */
  adopt(story: Story): Story {
    return renameFixtureFiles(story, path =>
      dirname(path).endsWith(FOLDER_ENDING) && dirname(path) !== this.folder
        ? this.#add(basename(path), readFileSync(path))
        : path,
    )
  }
}
