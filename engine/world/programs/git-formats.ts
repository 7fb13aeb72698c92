import { SAMPLE_AUTHOR } from '../sample/project.ts'
import type { Commit } from '../sample/repository.ts'

export const shortHash = ({ hash }: Commit): string => hash.slice(0, 7)

function ago(at: number, now: number): string {
  const hours = Math.round((now - at) / 3_600_000)
  return hours < 36 ? `${hours} hours ago` : `${Math.round(hours / 24)} days ago`
}

const isoDate = (at: number): string => new Date(at).toISOString().replace('.000Z', 'Z')

/** Fills in the placeholders of `git log --format`. */
export function formatCommit(
  format: string,
  commit: Commit,
  { now, parent }: { now: number; parent?: Commit },
): string {
  const { at, hash, subject } = commit
  const person: Record<string, string> = {
    n: SAMPLE_AUTHOR.name,
    e: SAMPLE_AUTHOR.email,
    r: ago(at, now),
    t: String(Math.floor(at / 1000)),
    I: isoDate(at),
    i: isoDate(at).replace('T', ' ').replace('Z', ' +0000'),
    d: isoDate(at).slice(0, 10),
    s: isoDate(at).slice(0, 10),
  }
  const own: Record<string, string> = {
    H: hash,
    h: shortHash(commit),
    P: parent?.hash ?? '',
    p: parent ? shortHash(parent) : '',
    s: subject,
    B: `${subject}\n`,
    n: '\n',
    '%': '%',
  }
  return format.replace(/^t?format:/, '').replace(/%(x[\da-f]{2}|[ac][a-zA-Z]|C\(.*?\)|.)/g, (_, code: string) => {
    if (/^x./.test(code)) return String.fromCharCode(Number.parseInt(code.slice(1), 16))
    return (/^[ac].$/.test(code) ? person[code.slice(1)] : own[code]) ?? ''
  })
}

/** Fills in the fields of `git for-each-ref --format` and `git branch --format`. */
export function formatBranch(
  format: string,
  branch: { name: string; head: Commit; isCurrent: boolean; path: string },
  now: number,
): string {
  const { name, head, isCurrent, path } = branch
  const fields: Record<string, string> = {
    HEAD: isCurrent ? '*' : ' ',
    refname: `refs/heads/${name}`,
    'refname:short': name,
    objectname: head.hash,
    'objectname:short': shortHash(head),
    subject: head.subject,
    'contents:subject': head.subject,
    authorname: SAMPLE_AUTHOR.name,
    'upstream:short': `origin/${name}`,
    'upstream:track': isCurrent ? '[ahead 1]' : '',
    'committerdate:relative': ago(head.at, now),
    'committerdate:unix': String(Math.floor(head.at / 1000)),
    worktreepath: path,
  }
  return format.replace(/%\((.*?)\)|%([\da-f]{2})/g, (_, field?: string, hex = '') =>
    field === undefined
      ? String.fromCharCode(Number.parseInt(hex, 16))
      : (fields[field] ?? (field.includes('date') ? isoDate(head.at) : '')),
  )
}
