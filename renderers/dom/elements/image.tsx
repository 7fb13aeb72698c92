import { type ReactNode, useMemo } from 'react'
import type { ImageNode } from '../../../engine/protocol/tree.ts'
import { pictureUrl } from '../../shared/picture-url.ts'
import type { ElementProps } from '../scope.ts'

export function Image({ node, path, scope }: ElementProps<ImageNode>): ReactNode {
  const { source, alt, columns, rows } = node.props
  const { imageBytes } = scope.profile.draws
  const url = useMemo(() => (imageBytes ? pictureUrl(source) : undefined), [imageBytes, source])
  if (url === undefined) {
    return (
      <span data-path={path} className="el-text wrap is-dim">
        {alt}
      </span>
    )
  }
  const size = { width: `${columns}ch`, height: `${rows}lh` }
  return (
    <img data-path={path} className="el-picture is-fitted" src={url} alt={alt.trim()} style={size} draggable={false} />
  )
}
