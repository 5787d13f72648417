const basket = document.querySelector("rectree-strip").getAttribute("item").split(",");

document.getElementById("pay").addEventListener("click", ({ target }) => {
  for (const sku of basket) document.querySelector("rectree-widget").bought(sku);
  target.textContent = "Thank you";
});
