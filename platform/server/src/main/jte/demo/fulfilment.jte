@import dev.wasl.server.demo.ShopOrder
@import dev.wasl.server.page.Messages
@param Messages messages
@param ShopOrder order
@if(order.parcels() == 0)
  <span class="badge">${messages.get("unfulfilled")}</span>
@elseif(order.parcels() == 1)
  <span class="badge good">${messages.get("fulfilled_once")}</span>
@else
  <span class="badge bad">${messages.get("fulfilled_often", order.parcels())}</span>
@endif
