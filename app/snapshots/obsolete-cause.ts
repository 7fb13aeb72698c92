import { existsSync, readFileSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { COMPONENTS } from '../../engine/protocol/component.ts'
import { filesOfMod, isStoryFile } from '../../engine/stories/load-stories.ts'
import { safeName } from '../../engine/wording/safe-name.ts'
import type { Obsolete } from './baseline/obsolete.ts'
import type { Member } from './read-cast.ts'
import type { SnapshotResult } from './snapshot-result.ts'

type Cause = Pick<SnapshotResult, 'place' | 'fix'> & { cause: string }

const LARGEST_SEARCHED = 2 ** 20
const SITE_HEADING = new RegExp(`^(?:${COMPONENTS.join('|')})\\b`, 'gm')

/** A story is named after its file, or in it. */
function namesIn(file: string): string[] {
  const text = statSync(file).size > LARGEST_SEARCHED ? '' : readFileSync(file, 'utf8')
  const written = [...text.matchAll(/\bname["']?\s*:\s*(["'`])(.+?)\1/g)].map(([, , name = '']) => name)
  return [basename(file).replace(/([._-]?stor\w*)?(\.\w+)+$/i, ''), ...written]
}

function misnamedFile({ mod }: Member, isItsName: (name: string) => boolean): Cause | undefined {
  const file = filesOfMod(mod.root)
    .filter(path => /stor[yi]/i.test(path.slice(mod.root.length)) && !isStoryFile(path) && existsSync(path))
    .find(path => statSync(path).isFile() && namesIn(path).some(isItsName))
  if (file === undefined) return undefined
  const fix = 'Give it a name that ends in .stories.json or .stories.ts.'
  return { cause: `${basename(file)} is not named as a story file`, place: { file }, fix }
}

function sitesIn({ base }: Obsolete): string {
  const sites = existsSync(`${base}.txt`) ? readFileSync(`${base}.txt`, 'utf8').match(SITE_HEADING) : null
  return sites ? ` (the baseline has ${[...new Set(sites)].join(' and ')})` : ''
}

/** Why no story makes a baseline any more, where that can be told. */
export function causeOfObsolete(member: Member, obsolete: Obsolete): Cause | undefined {
  const isItsName = (name: string): boolean => safeName(name) === obsolete.storyFolder.normalize('NFC')
  const story = member.stories.find(({ name }) => isItsName(name))
  if (story) {
    const place = story.file === undefined ? undefined : { file: story.file }
    return { cause: `"${story.name}" no longer has this snapshot, surface or theme`, place }
  }
  const misnamed = misnamedFile(member, isItsName)
  if (misnamed) return misnamed
  const [name, reason] = [...member.passedOver].find(([tried]) => isItsName(tried)) ?? []
  if (reason) return { cause: `"${name}" is no longer found, since ${reason}${sitesIn(obsolete)}` }
  const site = COMPONENTS.find(isItsName)
  if (site) return { cause: `the mod no longer hooks ${site}, or another story now shows it` }
  const command = `/${obsolete.storyFolder.replace(/_\w+$/, '')}`
  return isItsName(command) ? { cause: `the mod no longer registers ${command}` } : undefined
}
