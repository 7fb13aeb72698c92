import { isDeepStrictEqual } from 'node:util'
import type { Grants } from '../../protocol/grants.ts'
import type { FileFixture, HttpFixture, InTurn, ProcessFixture, RecordedWorld } from '../../protocol/world-fixture.ts'
import { shownFolder } from '../create-setting.ts'
import { codeOf } from '../files/file-node.ts'
import type { Seen } from '../files/real-folder.ts'
import type { Reality } from '../reality.ts'

/** A larger file is recorded by its size alone. */
const MAX_RECORDED_BYTES = 16 * 2 ** 20

/** These say how a body travelled, and would be untrue of a redacted one. */
const TRANSPORT_HEADERS = /^(connection|keep-alive|transfer-encoding|content-(length|encoding))$/

function fileOf({ node, isOpened }: Seen): FileFixture {
  if (!node) return null
  if (node.kind === 'link') return { link: node.target ?? '' }
  if (node.kind === 'other') return { error: 'EINVAL' }
  if (node.kind === 'dir') return isOpened ? '' : { size: 0 }
  if (!isOpened || node.size > MAX_RECORDED_BYTES) return { size: node.size }
  try {
    return { base64: node.read(0, node.size).toString('base64') }
  } catch (error) {
    return { error: codeOf(error) }
  }
}

/** One fixture for each call, with its replies in turn. The last is used for ever, so it need not be repeated. */
function inTurn<Asks extends object, Reply extends object>(calls: [Asks, Reply][]): (Asks & InTurn<Reply>)[] {
  const all = new Map<string, { asks: Asks; replies: Reply[] }>()
  for (const [asks, reply] of calls) {
    const entry = all.get(JSON.stringify(asks)) ?? { asks, replies: [] }
    all.set(JSON.stringify(asks), entry)
    entry.replies.push(reply)
  }
  return [...all.values()].map(({ asks, replies }) => {
    while (isDeepStrictEqual(replies.at(-1), replies.at(-2))) replies.pop()
    return { ...asks, ...(replies.length > 1 ? { replies } : replies[0]) } as Asks & InTurn<Reply>
  })
}

export const processFixtures = ({ processes }: Reality): ProcessFixture[] =>
  inTurn(processes.map(({ argv, cwd, reply }) => [{ argv, ...(cwd !== undefined && { cwd }) }, reply()]))

export const httpFixtures = ({ requests }: Reality): HttpFixture[] =>
  inTurn(
    requests.map(({ method, url, reply }) => {
      const headers = Object.entries(reply.headers ?? {}).filter(([name]) => !TRANSPORT_HEADERS.test(name))
      return [
        { url, method },
        { ...reply, ...(reply.headers && { headers: Object.fromEntries(headers) }) },
      ]
    }),
  )

/** All that the grants have answered so far, not yet redacted. Undefined when nothing that answers is granted. */
export function realAnswers({ cwd, allow }: Grants, reality: Reality): RecordedWorld | undefined {
  const seen = [...(reality.folder?.seen ?? [])].sort(([a], [b]) => (a < b ? -1 : 1))
  const files = seen.map(([path, each]) => [each.node?.kind === 'dir' ? `${path || '.'}/` : path, fileOf(each)])
  const answers = {
    ...(cwd !== undefined && { cwd: shownFolder(cwd), files: Object.fromEntries(files) }),
    ...(allow.includes('process') && { process: processFixtures(reality) }),
    ...(allow.includes('net') && { http: httpFixtures(reality) }),
  }
  return Object.keys(answers).length > 0 ? answers : undefined
}
