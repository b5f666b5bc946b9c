import groovy.json.JsonOutput
import groovy.transform.Canonical
import groovy.xml.MarkupBuilder

@Canonical class Order { String item; int count; BigDecimal price }

def orders = (1..40).collect { new Order(['tea', 'jam', 'rye'][it % 3], it, it / 4) }
def totals = orders.groupBy { it.item }.collectEntries { item, all -> [item, all.sum { it.count * it.price }] }
println JsonOutput.toJson(totals)
Integer.metaClass.twice = { delegate * 2 }
println "${21.twice()} ${orders.max { it.price }}"
new MarkupBuilder().totals { totals.each { item, sum -> total(item: item, sum) } }
println()
println 'echo from a child'.execute().text
