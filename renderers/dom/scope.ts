import type { Device, SiteView } from '../../engine/protocol/frame.ts'
import type { Intent } from '../../engine/protocol/intent.ts'
import type { NodePath } from '../../engine/protocol/node-path.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import type { Look } from './color.ts'
import type { Profile } from './profile.ts'

export type OnIntent = (intent: Intent) => void

/** What an element needs to know of its surface, its site and its ancestors. */
export type Scope = Look & {
  profile: Profile
  device: Device
  site: string
  /** The site's whole tree. */
  tree: Tree
  /** `hover` is the Button under the pointer. */
  view: Pick<SiteView, 'ring' | 'hover' | 'fields'>
  /** The elements whose `hover` styles apply. */
  lit: ReadonlySet<NodePath>
  send: OnIntent
  /** Laid out only to be measured, so pictures keep their boxes and load nothing. */
  isMeasuring: boolean

  verticalUnit: number
  isMono?: boolean
  isBackdrop?: boolean
  isInShader?: boolean
  isInClient?: boolean
  /** Inside a Box with `overflowX="scroll"`. The engine never sends VS Code one: it cuts the lines instead. */
  isSideways?: boolean
  /** A row of character art, among others. */
  isArt?: boolean
  /** The colour of the enclosing Text. */
  color?: string
  ignoresSize?: boolean
  /** The site shows one line of words: Boxes are flattened. */
  isOneLine?: boolean
  /** Nothing here can be pressed, so Buttons vanish and Links lose their address. */
  isInert?: boolean
  /** The element at this path is drawn elsewhere. */
  omit?: NodePath
}

export type ElementProps<Node extends Tree> = { node: Node; path: NodePath; scope: Scope }
