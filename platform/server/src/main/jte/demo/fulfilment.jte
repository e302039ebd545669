@import dev.wasl.server.demo.ShopOrder
@import dev.wasl.server.page.Messages
@param Messages words
@param ShopOrder order
@if(order.parcels() == 0)
  <span class="badge">${words.get("unfulfilled")}</span>
@elseif(order.parcels() == 1)
  <span class="badge good">${words.get("fulfilled_once")}</span>
@else
  <span class="badge bad">${words.get("fulfilled_often", order.parcels())}</span>
@endif
