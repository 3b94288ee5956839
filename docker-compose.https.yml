# HTTPS on the usual ports, with fullchain.pem and privkey.pem from the folder CERTIFICATES.
services:
  app:
    environment:
      PUBLIC_URL: ${PUBLIC_URL:?set it to the shop's address, such as https://shop.example.com}

  nginx:
    ports: !override
      - 80:8080
      - 443:8443
    volumes:
      - ./deploy/https.conf:/etc/nginx/shop/https.conf:ro
      - ${CERTIFICATES:?set it to the folder that holds fullchain.pem and privkey.pem}:/etc/nginx/certificates:ro
