sealed trait Tree[+A] {
  def fold[B](empty: B)(join: (B, A, B) => B): B = this match {
    case Leaf => empty
    case Node(left, value, right) => join(left.fold(empty)(join), value, right.fold(empty)(join))
  }
}
case object Leaf extends Tree[Nothing]
case class Node[A](left: Tree[A], value: A, right: Tree[A]) extends Tree[A]

object Trees extends App {
  def insert[A](tree: Tree[A], added: A)(implicit order: Ordering[A]): Tree[A] = tree match {
    case Leaf => Node(Leaf, added, Leaf)
    case node @ Node(left, value, _) if order.lt(added, value) => node.copy(left = insert(left, added))
    case node @ Node(_, _, right) => node.copy(right = insert(right, added))
  }

  println("polyjvm".foldLeft(Leaf: Tree[Char])(insert(_, _)).fold("")(_ + _ + _))
}
