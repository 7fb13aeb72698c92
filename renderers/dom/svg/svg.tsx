import { createContext, type ReactNode, use, useMemo, useSyncExternalStore } from 'react'
import type { SvgNode, Tree } from '../../../engine/protocol/tree.ts'
import { textColor } from '../color.ts'
import { isDropped } from '../limits.ts'
import type { ElementProps } from '../scope.ts'
import { scrubSvg } from './scrub-svg.ts'
import { areLoaded, facesFor, fontRules, onFaceLoaded } from './svg-fonts.ts'
import { SvgFrame } from './svg-frame.tsx'
import { declaresDarkScheme, DEFAULT_WIDTH, isAnimated, svgMarkup, svgSize } from './svg-markup.ts'

/** Under a `data-frozen` ancestor. The page's styles cannot reach into an image, so the markup is stilled instead. */
export const FrozenContext = createContext(false)

const fingerprints = new WeakMap<Tree, number>()

/** Differs from one drawing to the next, even when an unchanged tree arrives as a new object. */
function fingerprint(tree: Tree): number {
  let hash = fingerprints.get(tree)
  if (hash === undefined) {
    hash = 0
    for (const character of JSON.stringify(tree)) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0
    fingerprints.set(tree, hash)
  }
  return hash
}

export function Svg({ node, path, scope }: ElementProps<SvgNode>): ReactNode {
  const { props } = node
  const { profile, theme, isMeasuring, isInClient } = scope
  const isFrozen = use(FrozenContext)
  const svg = useMemo(() => scrubSvg(props.source), [props.source])
  const faces = useMemo(() => (svg && !isMeasuring ? facesFor(svg) : []), [svg, isMeasuring])
  useSyncExternalStore(onFaceLoaded, () => areLoaded(faces))
  const fontCss = fontRules(faces)
  const restarts = useMemo(() => profile.rebuildsOnDraw && svg && isAnimated(svg), [profile, svg])
  const drawing = restarts && !isFrozen ? fingerprint(scope.tree) : 0

  // The app sizes a scene to its window, and nothing in one takes the pointer.
  const fills = scope.isBackdrop === true && (path === '' || scope.isInShader === true)
  const kind = props.isInteractive && !scope.isBackdrop ? profile.interactiveSvg : 'image'
  const rootCss = isInClient ? '' : `color:${textColor({}, scope)};font-size:${profile.type.body[0]}px`
  const content = useMemo(() => {
    if (!svg || isMeasuring) return ''
    // A browser keeps one running animation for each distinct markup, so the comment is what starts it again.
    const markup = `${svgMarkup(svg, { fontCss, rootCss, isFrozen, fills })}<!--${drawing}-->`
    return kind === 'image' ? `data:image/svg+xml,${encodeURIComponent(markup.toWellFormed())}` : markup
  }, [svg, isMeasuring, rootCss, isFrozen, drawing, fontCss, kind, fills])

  if (!svg || isDropped(node, scope.surface, scope.device)) return null
  const size = svgSize(svg, props)
  const width = kind === 'bare-frame' && props.width === undefined ? DEFAULT_WIDTH : (size.width ?? '100%')
  const style = { width, height: size.height, aspectRatio: size.ratio }
  if (isMeasuring) return <div data-path={path} className="el-picture" style={style} />
  if (kind === 'image') {
    return (
      <img
        data-path={path}
        className="el-picture"
        style={style}
        src={content}
        alt={props.alt.trim()}
        draggable={false}
      />
    )
  }
  // A frame whose colour scheme is not its page's gets an opaque canvas: the white box on dark Desktop.
  const scheme = kind === 'fitted-frame' || declaresDarkScheme(svg) ? theme : 'light'
  const title = props.alt.trim() || 'Svg'
  return (
    <SvgFrame path={path} markup={content} title={title} pageCss={`color-scheme:${scheme}!important`} style={style} />
  )
}
