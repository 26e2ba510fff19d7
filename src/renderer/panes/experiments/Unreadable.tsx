import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Empty } from '../../components/Empty.tsx'

export function Unreadable({ problem }: { problem: string }): ReactNode {
  return <Empty icon={TriangleAlert} title="This cannot be shown" advice={problem} />
}
