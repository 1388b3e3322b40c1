fun main() {
    readLine()
    println(readLine()!!.trim().split(" ").map { it.toLong() }.sum())
}
