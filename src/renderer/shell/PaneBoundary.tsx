import { TriangleAlert } from 'lucide-react'
import { Component, Suspense, type ReactNode } from 'react'
import { Button } from '../components/Button.tsx'
import { Empty } from '../components/Empty.tsx'

/** A fault in one pane must not take Stop off the screen. */
export class PaneBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error }
  }

  override render(): ReactNode {
    const { error } = this.state
    if (!error) return <Suspense>{this.props.children}</Suspense>
    return (
      <Empty icon={TriangleAlert} title="This pane could not be drawn" advice={error.message}>
        <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
      </Empty>
    )
  }
}
