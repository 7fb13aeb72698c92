import type { ReactNode } from 'react'
import { childPath, childrenOf, type NodePath } from '../../../engine/protocol/node-path.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { isArtRow } from '../art-row.ts'
import { classNames } from '../class-names.ts'
import { isDropped } from '../limits.ts'
import type { Scope } from '../scope.ts'
import { ShaderCanvas } from '../shader/shader-canvas.tsx'
import { Svg } from '../svg/svg.tsx'
import { Box, insideBox } from './box.tsx'
import { Button } from './button.tsx'
import { Client } from './client.tsx'
import { Code } from './code.tsx'
import { Image } from './image.tsx'
import { Input } from './input.tsx'
import { Link } from './link.tsx'
import { Markdown } from './markdown.tsx'
import { Progress } from './progress.tsx'
import { Select } from './select.tsx'
import { insideText, Text } from './text.tsx'
import './elements.css'
import './controls.css'
import './documents.css'

/** A control is found again by its `key` after a redraw, so that a field keeps its caret when rows come and go. */
function reactKeys(parent: Tree): string[] {
  const taken = new Set<string>()
  return childrenOf(parent).map((child, index) => {
    const name = typeof child !== 'string' && 'props' in child && child.props && 'key' in child.props && child.props.key
    const key = name && !taken.has(`key:${name}`) ? `key:${name}` : String(index)
    taken.add(key)
    return key
  })
}

function drawChildren(parent: Tree, path: NodePath, scope: Scope): ReactNode[] {
  const keys = reactKeys(parent)
  return childrenOf(parent).map((child, index, siblings) => {
    if (typeof child === 'string') return child
    const isArt =
      scope.profile.detectsArt && isArtRow(child) && [siblings[index - 1], siblings[index + 1]].some(isArtRow)
    return drawNode(child, childPath(path, index), isArt ? { ...scope, isArt } : scope, keys[index])
  })
}

export function drawNode(node: Tree, path: NodePath, scope: Scope, key?: string): ReactNode {
  if (path === scope.omit) return null
  const at = { path, scope }
  const inside = (inner: Scope = scope): ReactNode[] => drawChildren(node, path, inner)
  const lacksField = (field: Tree): boolean => isDropped(field, scope.surface, scope.device)
  const emptyBox = <div key={key} data-path={path} className="el-box" />
  switch (node.type) {
    case 'Box':
      return (
        <Box key={key} node={node} {...at}>
          {inside(insideBox(node, scope))}
        </Box>
      )
    case 'Text':
      return (
        <Text key={key} node={node} {...at}>
          {inside(insideText({ node, ...at }))}
        </Text>
      )
    case 'Button':
      return (
        !scope.isInert && (
          <Button key={key} node={node} {...at}>
            {inside()}
          </Button>
        )
      )
    case 'Link':
      return (
        <Link key={key} node={node} {...at}>
          {inside()}
        </Link>
      )
    case 'Client':
      return (
        <Client key={key} node={node} {...at}>
          {inside({ ...scope, isInClient: true, verticalUnit: 1 })}
        </Client>
      )
    case 'Input':
      return lacksField(node) ? emptyBox : <Input key={key} node={node} {...at} />
    case 'Select':
      return lacksField(node) ? emptyBox : <Select key={key} node={node} {...at} />
    case 'Code':
      return <Code key={key} at={path} {...node.props} />
    case 'Markdown':
      return <Markdown key={key} node={node} {...at} />
    case 'Progress':
      return <Progress key={key} node={node} {...at} />
    case 'Image':
      return <Image key={key} node={node} {...at} />
    case 'Svg':
      return <Svg key={key} node={node} {...at} />
    case 'Shader':
      return (
        <div key={key} data-path={path} className="el-shader">
          {inside({ ...scope, isInShader: true })}
          <ShaderCanvas site={scope.site} />
        </div>
      )
    case 'engine':
      return (
        <div key={key} data-path={path} className={classNames(scope.isOneLine ? 'el-flat' : 'el-engine')}>
          {inside()}
        </div>
      )
    case 'Raster':
      return emptyBox
  }
}
